#pragma once

#include <optional>

#include "benchmarks/suite/experiment.hpp"
#include "benchmarks/suite/result.hpp"

namespace gander::benchmarks {

// Does one run in a scratch folder, checks its plan, and files what is to be kept. The caller must be a
// worker of its own that has claimed the run. A cancelled run has no result. See `ProcessOptions` for the
// delay.
std::optional<Result> execute(const Experiment& experiment, const Run& run, double cancel_delay);

}  // namespace gander::benchmarks
