#pragma once

#include <cstdint>
#include <span>

#include "planner/ground/ground_task.hpp"

namespace gander::planner {

// One byte for each atom, 1 if it is true.
using Truth = std::span<const uint8_t>;

inline bool holds_in(Truth truth, Fact fact) {
  return truth[fact.atom()] == (fact.index() & 1);
}

inline bool all_hold_in(Truth truth, std::span<const Fact> facts) {
  for (const Fact fact : facts) {
    if (!holds_in(truth, fact)) return false;
  }
  return true;
}

inline Fact fact_with_index(uint32_t index) {
  return {AtomId{index >> 1}, (index & 1) != 0};
}

}  // namespace gander::planner
