#pragma once

#include <memory>
#include <string>

#include "learning/ramsey/model.hpp"

namespace gander::ramsey {

// Deep Q-learning on one thread, with its own replay memory and target network.
class NetworkLearner {
 public:
  // The model must outlive this.
  NetworkLearner(const Model& model, const std::string& device);

  // Remembers the game, and adds the gradient of a batch of remembered moves. Returns their mean squared
  // error.
  double learn(const Moves& game, const learning::Turn& turn);
  size_t bytes() const {
    return replay_.size() * sizeof(Step) + target_weights_.values().size() * sizeof(float);
  }

 private:
  float target_of(const Step& step);

  const Model& model_;
  const Settings& settings_;
  learning::rl::Replay<Step> replay_;
  learning::Parameters target_weights_;
  std::unique_ptr<learning::Engine> trainer_;
  std::unique_ptr<learning::Engine> online_;
  std::unique_ptr<learning::Engine> target_;
  Positions batch_;
  Positions next_;
};

}  // namespace gander::ramsey
