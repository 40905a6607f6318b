#pragma once

#include <array>
#include <string_view>

#include "learning/lcl/problems/colouring.hpp"
#include "learning/lcl/problems/edge_cover.hpp"
#include "learning/lcl/problems/independent_set.hpp"
#include "learning/lcl/problems/matching.hpp"
#include "learning/lcl/problems/vertex_cover.hpp"

namespace gander::learning::lcl {

inline constexpr std::array kProblems{&kIndependentSet, &kVertexCover, &kMatching, &kEdgeCover, &kColouring};

// Null if there is none of this name.
constexpr const Problem* problem_named(std::string_view name) {
  for (const Problem* problem : kProblems) {
    if (problem->name == name) return problem;
  }
  return nullptr;
}

}  // namespace gander::learning::lcl
