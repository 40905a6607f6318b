#pragma once

#include "learning/lcl/problem.hpp"

namespace gander::learning::lcl {

inline constexpr Problem kVertexCover{
    .name = "mvc",
    .title = "minimal vertex cover",
    .site = Site::vertex,
    .rule = "a vertex is selected if and only if one of its neighbours is not",
    .accepts = [](const View& view) { return (view.own == kIn) == (view.around.out > 0); },
};

}  // namespace gander::learning::lcl
