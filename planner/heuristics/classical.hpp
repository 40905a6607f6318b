#pragma once

#include <memory>
#include <string_view>

#include "planner/ground/ground_task.hpp"
#include "planner/heuristics/heuristic.hpp"

namespace gander::planner {

// Makes "blind", "max", "add", "ff" or "lmcut" for the GroundWorld of `task`. Each is sound on every ground
// task, and blind, max and lmcut are admissible. Another name throws `bad_usage`.
std::unique_ptr<Heuristic> make_ground_heuristic(std::string_view name, const GroundTask& task, World& world);

}  // namespace gander::planner
