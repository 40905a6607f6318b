#pragma once

#include <string>

#include "learning/csp/policy/policy.hpp"
#include "learning/csp/problem/search.hpp"

namespace gander::csp {

// A `Method`: independent runs from random assignments, which all end when one finds enough. A GPU steps them
// together. A CPU takes them in turn, so that one run's tensors stay in its cache. With no limit on steps
// or time, it stops after an amount of work that takes at most about ten seconds.
uint64_t search_with_policy(const Policy& policy, const Problem& problem, const SearchLimits& limits,
                            Incumbent& incumbent, const std::string& device = "cpu");

}  // namespace gander::csp
