#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "base/budget.hpp"
#include "base/random.hpp"
#include "learning/gnn/parameters.hpp"

// The one training loop: Adam on gradients that the caller computes, with or without an engine.
namespace gander::learning {

struct Validation {
  double error = 0;                       // Lower is better. Of equals, the later weights are kept.
  std::map<std::string, double> details;  // Further columns of the learning curve.
};

struct CurvePoint {
  uint64_t updates = 0;
  double seconds = 0;
  double loss = 0;  // The mean since the point before.
  double rate = 0;
  Validation validation;
  bool is_best = false;
};

using Curve = std::vector<CurvePoint>;

std::string describe(const CurvePoint& point);

// How long and how fast to learn.
struct Regimen {
  // It ends at the first of these that is not zero. Both count what a resumed run had done before.
  uint64_t updates = 0;
  double seconds = 0;

  double rate = 1e-3;
  // The rate falls in a line to this share, over the updates or else over the seconds.
  double final_share = 0.1;
  // After this many validations without a gain the rate falls tenfold, and the third time ends the run.
  uint32_t patience = 0;
  double max_norm = 1;  // Longer gradients are shortened.
  uint64_t validate_every = 100;

  size_t threads = 1;
  uint64_t seed = 0;

  // A run that was interrupted goes on from this file, which a finished run removes. Empty means none.
  std::filesystem::path checkpoint;
  bool keeps_checkpoint = false;  // For a part of a longer job, which may be interrupted later.
  // What is being learned, with every option that shapes it. See `read_checkpoint`.
  std::string subject;

  // Called under `file_write_mutex` after each validation, with the curve so far.
  std::function<void(const Curve&)> on_point;
  std::function<void(uint64_t updates)> on_resume;
};

// One thread's share of one update.
struct Turn {
  size_t thread;
  uint64_t update;
  double progress;            // From 0 to 1, for a curriculum.
  Random& random;             // Seeded by the regimen, the update and the thread.
  std::span<float> gradient;  // Zeros, to add to. The threads' gradients are averaged.
};

// What to learn.
struct Course {
  std::function<double(const Turn&)> descend;  // Returns the loss. Threads call it at once.
  std::function<Validation()> validate;
  // The parameters are the best so far: write the model. Called under `file_write_mutex`.
  std::function<void(const CurvePoint&)> on_best;
};

// Leaves the best weights in `parameters`. If `stop` ends it, the checkpoint stays.
Curve train(Parameters& parameters, const Regimen& regimen, const Course& course,
            const StopSignal& stop = {});

}  // namespace gander::learning
