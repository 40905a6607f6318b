#pragma once

#include <cstdint>
#include <memory>

#include "learning/csp/local/engine.hpp"

// Each engine serves the problems that its comment names. The problem must outlive it.
namespace gander::csp {

// Hard clauses.
std::unique_ptr<Engine> make_clause_walk(const Problem& problem, uint64_t seed);
// Clauses.
std::unique_ptr<Engine> make_clause_weighting(const Problem& problem, uint64_t seed);
std::unique_ptr<Engine> make_clause_annealing(const Problem& problem, uint64_t seed);

// Soft `equal` and `not_equal` constraints, with weights below 2^31, on variables with two values.
std::unique_ptr<Engine> make_cut_annealing(const Problem& problem, uint64_t seed);

// Hard `not_equal` constraints on variables that all have the same number of values, at least two.
std::unique_ptr<Engine> make_colour_breeding(const Problem& problem, uint64_t seed);

// Those for which `suits_pair_walk` holds: hard constraints on pairs of small variables.
bool suits_pair_walk(const Problem& problem);
std::unique_ptr<Engine> make_pair_walk(const Problem& problem, uint64_t seed);

// All.
std::unique_ptr<Engine> make_weighted_tabu(const Problem& problem, uint64_t seed);

// All, but it heeds only the hard constraints. It ends when it has met them or shown that nothing can.
std::unique_ptr<Engine> make_backtracking(const Problem& problem, uint64_t seed);

}  // namespace gander::csp
