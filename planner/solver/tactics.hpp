#pragma once

#include <string>
#include <vector>

#include "planner/solver/workspace.hpp"

namespace gander::planner {

// For a task of a domain that nothing is known about. It ends with a complete lifted search, for tasks that
// are too large to ground.
std::vector<Tactic> classical_tactics(uint64_t seed);

// The model's members, with the classical tactics to fall back on. The model must outlive the tactics.
std::vector<Tactic> learned_tactics(const Model& model, uint64_t seed);

// The tactics for a user's choice of `--search` and `--heuristic`. A wrong choice throws `bad_usage`.
std::vector<Tactic> chosen_tactics(const Model* model, const std::string& search,
                                   const std::string& heuristic, uint64_t seed);

}  // namespace gander::planner
