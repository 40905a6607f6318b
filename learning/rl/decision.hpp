#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "base/random.hpp"

// Many agents choose at once, each by a softmax over the scores of its own options.
namespace gander::learning::rl {

// The options of all agents lie back to back: agent `a` has those from `groups[a]` up to `groups[a + 1]`.
using Groups = std::span<const uint32_t>;

// The groups of `agents` agents with `options` options each.
std::vector<uint32_t> equal_groups(size_t agents, size_t options);

// The score of an option that may not be chosen. Every agent needs one that may.
inline constexpr float kMasked = -std::numeric_limits<float>::infinity();

struct Decision {
  std::vector<float> probabilities;  // By option.
  std::vector<uint32_t> choices;     // By agent, counted from its first option.

  void sample(std::span<const float> scores, Groups groups, Random& random);
  // The first of equal scores wins.
  void take_best(std::span<const float> scores, Groups groups);

  float log_probability(Groups groups, size_t agent) const;
  float entropy(Groups groups, size_t agent) const;
};

// Adds to `gradient`, by option, that of the loss
//   -sum over agents of (advantage * log probability of the choice + entropy_weight * entropy)
// with respect to the scores. Masked options get zero.
void add_reinforce_gradient(const Decision& decision, Groups groups, std::span<const float> advantages,
                            float entropy_weight, std::span<float> gradient);

// The same for `weight` times the sum of the agents' expected costs, where every option's cost is known.
void add_expected_cost_gradient(const Decision& decision, Groups groups, std::span<const float> costs,
                                float weight, std::span<float> gradient);

}  // namespace gander::learning::rl
