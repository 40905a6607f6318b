#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "learning/csp/problem/problem.hpp"

// The plain definitions. They share no bookkeeping with any search, so they can check every answer.
namespace gander::csp {

struct Score {
  size_t violated = 0;  // Constraints of either sort.
  size_t hard_violated = 0;
  int64_t cost = 0;  // The weight of the violated soft constraints.

  bool is_better_than(const Score& other) const {
    return std::pair(hard_violated, cost) < std::pair(other.hard_violated, other.cost);
  }
  bool operator==(const Score&) const = default;
};

bool holds(const Problem& problem, size_t constraint, std::span<const Choice> assignment);

// Throws if the assignment does not give each variable one of its values.
Score score_of(const Problem& problem, std::span<const Choice> assignment);

}  // namespace gander::csp
