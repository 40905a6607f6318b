#pragma once

#include <optional>

#include "base/budget.hpp"
#include "planner/ground/ground_task.hpp"

namespace gander::planner {

// Instantiates the actions that are relaxed reachable and can matter to the goal. Empty if the budget runs
// out.
std::optional<GroundTask> ground(const pddl::Task& task, Budget& budget);

}  // namespace gander::planner
