#pragma once

#include <cstdint>
#include <vector>

#include "learning/rl/decision.hpp"
#include "learning/rl/returns.hpp"

namespace gander::learning::rl {

// The record of one episode, in which the same agents choose at every step.
struct Rollout {
  std::vector<uint32_t> groups;
  std::vector<uint32_t> streams;  // Whose reward each agent gets. Empty if each has its own.
  std::vector<Decision> decisions;
  Series rewards;

  // For each step, the gradient of REINFORCE's loss with respect to the scores, times `scale`.
  // The loss is that of `add_reinforce_gradient`, summed over the steps.
  Series score_gradients(const Series& advantages, float entropy_weight, float scale) const;
};

}  // namespace gander::learning::rl
