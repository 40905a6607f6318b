#pragma once

#include "learning/lcl/problem.hpp"

namespace gander::learning::lcl {

inline constexpr Problem kEdgeCover{
    .name = "edge-cover",
    .title = "minimal edge cover",
    .site = Site::edge,
    .needs_an_edge_at_each_vertex = true,
    .rule = "an edge is selected if and only if one of its ends has no other selected edge",
    .accepts =
        [](const View& view) {
          const auto& [one, other] = view.ends;
          return (view.own == kIn) == (one.out == one.size || other.out == other.size);
        },
};

}  // namespace gander::learning::lcl
