#pragma once

#include "learning/lcl/problem.hpp"

namespace gander::learning::lcl {

inline constexpr Problem kColouring{
    .name = "color",
    .title = "colouring",
    .site = Site::vertex,
    .palette = [](uint32_t degree) { return degree + 1; },
    .rule = "each vertex has one of the first (maximum degree + 1) colours, and no neighbour has the same",
    .accepts = [](const View& view) { return view.alike == 0; },
};

}  // namespace gander::learning::lcl
