#pragma once

#include "learning/lcl/problem.hpp"

namespace gander::learning::lcl {

inline constexpr Problem kMatching{
    .name = "matching",
    .title = "maximal matching",
    .site = Site::edge,
    .rule = "an edge is selected if and only if no other edge at its ends is",
    .accepts = [](const View& view) { return (view.own == kIn) == (view.around.in == 0); },
};

}  // namespace gander::learning::lcl
