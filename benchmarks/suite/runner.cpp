#include "benchmarks/suite/runner.hpp"

#include <csignal>
#include <list>
#include <unordered_set>

#include "benchmarks/suite/execution.hpp"
#include "benchmarks/suite/settings.hpp"
#include "benchmarks/suite/workers.hpp"

namespace gander::benchmarks {
namespace {

constexpr int kMillisecondsBetweenLooks = 200;

class Runner {
 public:
  Runner(const Experiment& experiment, const std::vector<Run>& runs, const RunnerOptions& options)
      : experiment_(experiment), options_(options), journal_(open_output(experiment)) {
    std::unordered_set<uint64_t> trainings;
    for (const Run& run : runs) {
      if (run.is_training()) trainings.insert(run.id());
    }
    progress_.total = runs.size();
    for (const Run& run : runs) {
      if (journal_.has(run.id())) {
        progress_.finished = ++progress_.earlier;
      } else if (is_ready(run) || trainings.contains(run.training().id())) {
        unfinished_.push_back(run);
      }
    }
  }

  Progress run() {
    while (true) {
      journal_.refresh();
      start_runs();
      if (options_.on_progress) options_.on_progress(progress_);
      if (unfinished_.empty() && workers_.size() == 0) return progress_;
      workers_.wait(kMillisecondsBetweenLooks);
    }
  }

 private:
  bool is_ready(const Run& run) const {
    return run.is_training() || !run.configuration->trains() || journal_.has(run.training().id());
  }

  // A run stays on the list until its result is in the journal. While it is under way, here or in another
  // process, its claim keeps it from starting again.
  void start_runs() {
    for (auto run = unfinished_.begin(); run != unfinished_.end() && workers_.size() < options_.jobs;) {
      if (journal_.has(run->id())) {
        ++progress_.finished;
        run = unfinished_.erase(run);
      } else {
        if (is_ready(*run)) try_to_start(*run);
        ++run;
      }
    }
  }

  void try_to_start(const Run& run) {
    const Descriptor claim = journal_.claim(run.id());
    if (!claim) return;
    // Whoever held the claim last may have finished the run just now.
    journal_.refresh();
    if (journal_.has(run.id())) return;
    workers_.start([&] {
      const std::optional<Result> result = execute(experiment_, run, options_.cancel_delay);
      if (result) {
        journal_.append(*result);
      } else {
        std::raise(SIGTERM);
      }
    });
  }

  const Experiment& experiment_;
  const RunnerOptions& options_;
  Journal journal_;
  std::list<Run> unfinished_;
  Progress progress_;
  Workers workers_;
};

}  // namespace

Progress run_all(const Experiment& experiment, const std::vector<Run>& runs, const RunnerOptions& options) {
  return Runner(experiment, runs, options).run();
}

}  // namespace gander::benchmarks
