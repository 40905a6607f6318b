#pragma once

#include <string>

#include "tests/learning/csp/random_problems.hpp"

namespace gander::csp {

// For each assignment, the cost, or `x` if a hard constraint is violated. The first variable changes fastest.
inline std::string costs_of(const Problem& problem) {
  std::string costs;
  for_each_assignment(problem, [&](const Assignment& assignment) {
    const Score score = score_of(problem, assignment);
    costs += score.hard_violated > 0 ? "x" : std::to_string(score.cost);
  });
  return costs;
}

}  // namespace gander::csp
