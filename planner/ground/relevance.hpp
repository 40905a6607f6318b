#pragma once

#include "planner/ground/ground_task.hpp"

namespace gander::planner {

// Keeps the atoms that the goal depends on, and the actions, effects and axioms that change them.
GroundTask without_irrelevant_parts(const GroundTask& task);

}  // namespace gander::planner
