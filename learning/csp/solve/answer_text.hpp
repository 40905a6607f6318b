#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "learning/csp/solve/solver.hpp"

namespace gander::csp {

// The value of each variable, in the order of the file.
std::vector<int64_t> values_of(const Instance& instance, const Answer& answer);

// The closing `c`, `s` and `v` lines, as the competition for the file's format has them.
std::string answer_text(const Instance& instance, const Answer& answer);

}  // namespace gander::csp
