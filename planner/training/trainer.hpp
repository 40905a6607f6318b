#pragma once

#include <functional>
#include <string>
#include <vector>

#include "planner/training/candidates.hpp"

namespace gander::planner {

struct TrainOptions {
  Settings settings;
  std::optional<size_t> rounds;  // At most this many of solving, fitting and choosing.
  size_t threads = 1;
  uint64_t seed = 0;
  std::filesystem::path checkpoints;  // A folder from which the training of networks resumes, or empty.
};

// Where training stands, and how far to trust its model.
struct TrainReport {
  struct Result {
    size_t tasks = 0;
    size_t solved = 0;
    size_t max_objects = 0;
  };

  size_t rounds = 0;
  size_t tasks = 0;
  size_t labelled = 0;
  size_t candidates = 0;
  // Of the first member alone, with a few milliseconds for each task.
  Result on_training_tasks;
  Result on_larger_tasks;  // Made of several training tasks side by side.
  double quality = 0;      // The mean of the teacher's cost over its own, where both have a plan.

  // In a few words, for people to read.
  std::string trust() const;
};

struct TrainEvents {
  std::function<void(const Model&, const TrainReport&)> on_model;  // Each is to replace the one before.
  std::function<void(const std::string&)> on_progress;
};

// Learns a model from tasks of one domain, and gives the lessons the best plans that it finds. The model has
// no members if no task was solved, or if it was stopped before the first was fitted. Unless it is stopped,
// the result depends on the seed but not on the number of threads, except for the poster's GNN.
Model train(std::vector<Lesson>& lessons, const TrainOptions& options, const StopSignal& stop,
            const TrainEvents& events = {});

// Of very many tasks, `train` solves only a sample. This looks for the other plans, with its model.
void solve_surplus(std::span<Lesson> lessons, const Model& model, const TrainOptions& options,
                   const StopSignal& stop);

}  // namespace gander::planner
