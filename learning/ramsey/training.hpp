#pragma once

#include <functional>
#include <string>

#include "learning/gnn/training.hpp"
#include "learning/ramsey/settings.hpp"

namespace gander::ramsey {

struct TrainingJob {
  Settings settings;
  learning::Regimen regimen;
  std::string device = "cpu";
  std::function<void(const std::string& model)> save;  // Gets each best model. It may be empty.
};

// Q-learning by self-play. In each update every thread plays one game, and then learns from a batch of
// remembered moves, or a table from that game. Returns the lowest validation error.
double train(TrainingJob job);

}  // namespace gander::ramsey
