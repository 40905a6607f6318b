#pragma once

#include <cstdint>

#include "learning/csp/problem/search.hpp"

// The classical methods. The kinds of constraints decide which engines take turns. With no limit on steps or
// time, each stops after `default_work`.
namespace gander::csp {

// Local search alone.
uint64_t search_locally(const Problem& problem, const SearchLimits& limits, Incumbent& incumbent);

// Local search, and backtracking where there are hard constraints.
uint64_t search_automatically(const Problem& problem, const SearchLimits& limits, Incumbent& incumbent);

}  // namespace gander::csp
