#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "learning/csp/problem/search.hpp"
#include "learning/csp/read/instance.hpp"

namespace gander::csp {

// An assignment that has been checked against every constraint.
struct Answer {
  Assignment assignment;
  Score score;
  // The cut, the cost or the number of colours, where one is sought and the hard constraints hold.
  std::optional<int64_t> objective;
  uint64_t steps = 0;
  bool is_refuted = false;  // The hard constraints cannot all hold.
};

struct SolveOptions {
  SearchLimits limits;
  std::optional<int64_t> target;  // A cut or cost that is good enough to stop at.
  std::function<void(const Answer&)> on_improvement;
};

// To find few colours, it starts from a greedy colouring and asks the method for one fewer until that fails.
// Each of those searches has the limit on steps to itself, but they share the default work.
Answer solve(const Instance& instance, const Method& method, const SolveOptions& options);

}  // namespace gander::csp
