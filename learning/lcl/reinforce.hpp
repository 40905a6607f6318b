#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "learning/lcl/policy.hpp"
#include "learning/rl/returns.hpp"

namespace gander::learning::lcl {

// Several graphs as one, so that their agents play side by side.
struct Batch {
  EdgeList graph;
  std::vector<uint32_t> agent_starts{0};  // Where each graph's agents begin, and where the last one's end.

  void add(const EdgeList& more, Site site);
};

struct Rewards {
  double discount = 0.95;
  double entropy = 0.01;
};

// For each round and agent, the reward: 1 or -1 by the agent's own verdict, paid in the round in which the
// last agent of its graph moves. `last_moves` has that round for each agent.
rl::Series rewards_of(const Labelling& labelling, const Batch& batch, std::span<const uint32_t> last_moves);

// Plays one episode with sampled moves, and adds REINFORCE's gradient. Returns the share of rejected agents.
double add_episode_gradient(Policy& policy, const Design& design, const Batch& batch, uint32_t horizon,
                            const Rewards& rewards, Random& random, std::span<float> gradient);

}  // namespace gander::learning::lcl
