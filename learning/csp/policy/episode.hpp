#pragma once

#include <span>

#include "learning/csp/policy/walk.hpp"

namespace gander::csp {

enum class Reward {
  improvement,  // By how much a step beats the best assignment so far.
  geometric,    // The geometric mean of that and of the gain since the start.
  quality,      // An ablation: the gain since the start.
};

enum class Baseline { none, others, critic };

// How an episode becomes a gradient. Rewards count constraints, not their share.
struct EpisodeOptions {
  size_t steps = 20;
  Reward reward = Reward::improvement;
  double entropy = 0;  // The reward for each nat of surprise in a step.
  double discount = 0.75;
  Baseline baseline = Baseline::others;
  double lambda = 1;       // Of TD(lambda), with a critic.
  bool normalises = true;  // Otherwise advantages are divided by the number of constraints.
  // The weight of a second loss, whose gradient is exact: for each variable, the expected penalty of its own
  // move with all others fixed, less `temperature` times its entropy.
  double local_credit = 0;
  double temperature = 0;
  // In that penalty a constraint's weight grows by this share for each step that leaves it violated, and the
  // share `pressure_decay` of the growth is left a step later. So staying in a local minimum stops paying.
  double pressure = 0;
  double pressure_decay = 0.9;
  bool prices_alone = false;  // Whether the others are fixed where they were, not where they went.
};

// What the steps before an episode leave for its rewards.
struct History {
  float best = 0;              // A run is rewarded for beating this penalty.
  std::vector<float> factors;  // Of the constraints' weights, under pressure.

  explicit History(const ValueGraph& graph) : best(graph.penalty(0)), factors(graph.violated().size(), 1) {}
};

// Brings the factors up to date after a step.
void add_pressure(const ValueGraph& graph, const EpisodeOptions& options, std::span<float> factors);

// The reward for reaching `penalty` in a run that began at `first` and whose best so far was `best`.
float reward_for(Reward reward, float first, float best, float penalty);

// Plays the walk on from where it has started, with an actor that trains, and adds REINFORCE's gradient.
// Returns the mean gain over the history's best.
double learn_from_episode(Walk& walk, Actor& actor, const History& history, const EpisodeOptions& options,
                          Random& random, std::span<float> gradient);

}  // namespace gander::csp
