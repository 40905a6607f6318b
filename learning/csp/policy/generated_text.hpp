#pragma once

#include <string>

#include "learning/csp/problem/problem.hpp"

namespace gander::csp {

// A generated problem as DIMACS CNF, a DIMACS graph or Model RB.
std::string generated_text(const Problem& problem);

}  // namespace gander::csp
