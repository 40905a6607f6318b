#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "learning/gnn/training.hpp"
#include "learning/lcl/families.hpp"
#include "learning/lcl/model.hpp"
#include "learning/lcl/reinforce.hpp"

namespace gander::learning::lcl {

// What a model practises on. Every update draws fresh graphs.
struct Lessons {
  Family family;
  uint32_t batch = 16;
  uint32_t validation_graphs = 500;
  Rewards rewards;  // The weight of the entropy falls to a hundredth over the run.
  std::string device = "cpu";
};

// Trains by REINFORCE, or on Luby's labels if the design has a teacher. `save` gets the text of the model
// file whenever the weights are the best so far.
Curve train(Model& model, const Lessons& lessons, Regimen regimen,
            const std::function<void(const std::string&)>& save);

}  // namespace gander::learning::lcl
