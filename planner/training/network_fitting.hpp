#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "learning/gnn/operations.hpp"
#include "planner/training/fitting.hpp"

namespace gander::planner {

// What the user has fixed about a GNN.
struct NetworkSettings {
  learning::Reduce reduce = learning::Reduce::max;
  std::optional<size_t> width;
  std::optional<uint64_t> updates;  // For each network.
  std::string device = "cpu";
};

// The surroundings of a fit. Only networks take long enough to need the last three.
struct FitRun {
  uint64_t seed = 0;
  size_t threads = 1;
  std::filesystem::path checkpoints;  // A folder, or empty.
  std::function<void(const std::string&)> on_progress;
  std::function<void(const HeuristicModel&, const FitOptions&)> on_best;
};

// Trains a GNN on the examples that a linear model would be fitted to, with a layer for each of their rounds.
// The poster's network has a head and learns by regression. If it is stopped, it returns the best so far.
HeuristicModel fit_network(const Examples& examples, const FitOptions& fit, const NetworkSettings& settings,
                           bool is_poster, const FitRun& run, const StopSignal& stop);

// Removes what `fit_network` wrote in the folder, and the folder if that is all that it holds.
void remove_checkpoints(const std::filesystem::path& folder);

}  // namespace gander::planner
