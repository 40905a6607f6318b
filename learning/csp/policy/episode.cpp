#include "learning/csp/policy/episode.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "learning/rl/rollout.hpp"

namespace gander::csp {
namespace {

using namespace learning;

constexpr float kCriticWeight = 0.5F;

class Episode {
 public:
  Episode(Walk& walk, Actor& actor, const History& history, const EpisodeOptions& options)
      : walk_(walk),
        graph_(walk.graph()),
        actor_(actor),
        options_(options),
        first_(graph_.penalty(0)),
        bests_(graph_.runs(), history.best) {
    for (size_t run = 0; run < graph_.runs(); ++run)
      factors_.insert(factors_.end(), history.factors.begin(), history.factors.end());
    rollout_.groups = walk.groups();
    const size_t agents = rollout_.groups.size() - 1;
    for (size_t agent = 0; agent < agents; ++agent)
      rollout_.streams.push_back(agent * graph_.runs() / agents);
  }

  void step(Random& random) {
    const std::vector<float> cues = critic_cues();
    const bool is_alone = options_.prices_alone || rollout_.streams.size() == graph_.runs();
    if (options_.local_credit > 0 && is_alone) costs_.push_back(graph_.move_costs(factors_));
    const rl::Decision& decision = rollout_.decisions.emplace_back(walk_.step(random));
    if (options_.local_credit > 0 && !is_alone) costs_.push_back(graph_.move_costs(factors_));
    add_pressure(graph_, options_, factors_);
    if (options_.baseline == Baseline::critic) estimates_.push_back(actor_.estimate(graph_, cues));

    std::vector<float>& rewards = rollout_.rewards.emplace_back();
    for (size_t run = 0; run < graph_.runs(); ++run) {
      rewards.push_back(reward_for(options_.reward, first_, bests_[run], graph_.penalty(run)));
      bests_[run] = std::min(bests_[run], graph_.penalty(run));
    }
    if (options_.entropy == 0) return;
    for (size_t agent = 0; agent < rollout_.streams.size(); ++agent) {
      rewards[rollout_.streams[agent]] -= options_.entropy * decision.log_probability(rollout_.groups, agent);
    }
  }

  void add_gradient(std::span<float> gradient) {
    const auto scale = 1 / static_cast<float>(options_.steps * graph_.runs());
    const rl::Series advantages = find_advantages();
    rl::Series of_scores =
        rollout_.score_gradients(advantages, options_.local_credit * options_.temperature, scale);
    for (size_t step = 0; step < costs_.size(); ++step) {
      rl::add_expected_cost_gradient(rollout_.decisions[step], rollout_.groups, costs_[step],
                                     scale * options_.local_credit, of_scores[step]);
    }
    // The advantages are the critic's errors. Taken as scaled, they keep the first steps of a search, whose
    // rewards are huge, from drowning all others.
    rl::Series of_estimates;
    if (options_.baseline == Baseline::critic) {
      const rl::Series zeros(advantages.size(), std::vector<float>(graph_.runs()));
      rl::critic_error(zeros, advantages, kCriticWeight, of_estimates);
    }
    actor_.backward(std::move(of_scores), std::move(of_estimates), gradient);
  }

  double mean_best() const {
    return std::reduce(bests_.begin(), bests_.end(), 0.0) / static_cast<double>(bests_.size());
  }

 private:
  // The return depends on the best so far and on the steps left, and the policy is told neither.
  std::vector<float> critic_cues() const {
    const auto left = static_cast<double>(options_.steps - rollout_.decisions.size());
    const auto horizon = static_cast<float>(1 - std::pow(options_.discount, left));
    std::vector<float> cues;
    for (size_t run = 0; run < graph_.runs(); ++run) {
      const float gap = graph_.penalty(run) - bests_[run];
      const float share = bests_[run] / static_cast<float>(graph_.problem().constraint_count());
      cues.insert(cues.end(), {1 / (1 + gap), 1 / (1 + bests_[run]), 10 * share, horizon});
    }
    return cues;
  }

  rl::Series find_advantages() const {
    const bool has_critic = options_.baseline == Baseline::critic;
    rl::Series advantages =
        has_critic ? rl::lambda_returns(rollout_.rewards, estimates_, options_.discount, options_.lambda)
                   : rl::discounted_returns(rollout_.rewards, options_.discount);
    if (has_critic) rl::subtract(advantages, estimates_);
    if (options_.baseline == Baseline::others) rl::subtract_mean_of_others(advantages, graph_.runs());
    if (options_.normalises) {
      // In an episode with no improvement, scaling would blow up the smallest reward for entropy.
      if (options_.entropy == 0) rl::normalise(advantages);
      return advantages;
    }
    for (auto& step : advantages) {
      for (float& advantage : step) advantage /= static_cast<float>(graph_.problem().constraint_count());
    }
    return advantages;
  }

  Walk& walk_;
  const ValueGraph& graph_;
  Actor& actor_;
  const EpisodeOptions& options_;
  float first_;
  std::vector<float> bests_;
  std::vector<float> factors_;
  rl::Rollout rollout_;
  rl::Series estimates_;
  rl::Series costs_;
};

}  // namespace

void add_pressure(const ValueGraph& graph, const EpisodeOptions& options, std::span<float> factors) {
  const auto growth = static_cast<float>(options.pressure);
  const auto decay = static_cast<float>(options.pressure_decay);
  const uint8_t* violated = graph.violated().data();
  for (float& factor : factors) factor = 1 + decay * (factor - 1) + growth * static_cast<float>(*violated++);
}

float reward_for(Reward reward, float first, float best, float penalty) {
  const float improvement = std::max(0.0F, best - penalty);
  if (reward == Reward::quality) return first - penalty;
  if (reward == Reward::geometric && improvement > 0) return std::sqrt((first - penalty) * improvement);
  return improvement;
}

double learn_from_episode(Walk& walk, Actor& actor, const History& history, const EpisodeOptions& options,
                          Random& random, std::span<float> gradient) {
  Episode episode(walk, actor, history, options);
  for (size_t step = 0; step < options.steps; ++step) episode.step(random);
  episode.add_gradient(gradient);
  return history.best - episode.mean_best();
}

}  // namespace gander::csp
