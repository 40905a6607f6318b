#pragma once

#include <cstddef>
#include <string>

#include "pddl/plan.hpp"
#include "pddl/task.hpp"

namespace gander::planner {

struct Verdict {
  bool valid = false;
  pddl::Cost cost = 0;
  size_t failed_step = 0;  // Counts from 1. It is 0 if every step applies.
  std::string reason;      // Names the failing step or the goal, and the condition that is false.
};

// Executes the plan on the task as it was written. It shares no code with the search, whose plans it checks.
Verdict validate(const pddl::Task& task, const pddl::Plan& plan);

}  // namespace gander::planner
