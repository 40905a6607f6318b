#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "benchmarks/suite/experiment.hpp"

namespace gander::benchmarks {

struct Progress {
  size_t total = 0;
  size_t earlier = 0;   // Runs that had a result at the start.
  size_t finished = 0;  // Those included.
};

struct RunnerOptions {
  size_t jobs = 1;
  double cancel_delay = 0;  // See `ProcessOptions`.
  std::function<void(const Progress&)> on_progress;
};

// Does those of the runs that have no result yet, and waits for any that another process is doing.
// A test run stays undone if its training is neither finished nor among the runs.
// It forks, so the calling process must have one thread.
Progress run_all(const Experiment& experiment, const std::vector<Run>& runs, const RunnerOptions& options);

}  // namespace gander::benchmarks
