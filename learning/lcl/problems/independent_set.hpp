#pragma once

#include "learning/lcl/problem.hpp"

namespace gander::learning::lcl {

inline constexpr Problem kIndependentSet{
    .name = "mis",
    .title = "maximal independent set",
    .site = Site::vertex,
    .rule = "a vertex is selected if and only if none of its neighbours is",
    .accepts = [](const View& view) { return (view.own == kIn) == (view.around.in == 0); },
};

}  // namespace gander::learning::lcl
