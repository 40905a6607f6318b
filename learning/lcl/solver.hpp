#pragma once

#include <cstdint>

#include "learning/lcl/model.hpp"

namespace gander::learning::lcl {

struct Effort {
  uint64_t rounds = 0;          // Over all runs.
  uint64_t first_rejected = 0;  // The agents that the verifier rejected after the first run.
  uint64_t reruns = 0;
  uint64_t rejected = 0;  // Those that it rejects now: none, unless the reruns stopped helping.
};

// Runs the algorithm. While the verifier rejects some agents, it makes those undecided and runs it again.
Effort solve(Labelling& labelling, const Algorithm& algorithm, Random& random);

}  // namespace gander::learning::lcl
