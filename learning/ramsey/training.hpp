#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "learning/gnn/training.hpp"
#include "learning/ramsey/settings.hpp"

namespace gander::ramsey {

struct TrainingJob {
  Settings settings;
  learning::Regimen regimen;
  std::string device = "cpu";
  std::filesystem::path output;  // Gets the best model so far. Empty means none.
};

// Q-learning by self-play. In each update every thread plays one game, and then learns from a batch of
// remembered moves, or a table from that game. Returns the lowest validation error.
double train(TrainingJob job);

// Spends half of the job's budget on `trials` short runs with other hyperparameters, the first with those
// given. Returns the job with the best of them and the rest of the budget.
TrainingJob tune(TrainingJob job, int64_t trials,
                 const std::function<void(const TrainingJob& trial, double error)>& report);

// Those that `tune` changes, as options of the command line.
std::string describe_hyperparameters(const TrainingJob& job);

}  // namespace gander::ramsey
