#include "learning/rl/rollout.hpp"

namespace gander::learning::rl {

Series Rollout::score_gradients(const Series& advantages, float entropy_weight, float scale) const {
  Series gradients(decisions.size(), std::vector<float>(groups.back()));
  std::vector<float> by_agent(groups.size() - 1);
  for (size_t step = 0; step < decisions.size(); ++step) {
    for (size_t agent = 0; agent < by_agent.size(); ++agent) {
      by_agent[agent] = scale * advantages[step][streams.empty() ? agent : streams[agent]];
    }
    add_reinforce_gradient(decisions[step], groups, by_agent, scale * entropy_weight, gradients[step]);
  }
  return gradients;
}

}  // namespace gander::learning::rl
