#include "learning/rl/decision.hpp"

#include <algorithm>
#include <cmath>

namespace gander::learning::rl {
namespace {

// Options this far behind the best are never drawn. Cutting them off keeps denormal numbers out.
constexpr float kHopeless = -40;

// Returns the best option.
uint32_t softmax(std::span<const float> scores, float* probabilities) {
  const auto best = static_cast<uint32_t>(std::ranges::max_element(scores) - scores.begin());
  float sum = 0;
  for (size_t option = 0; option < scores.size(); ++option) {
    const float gap = scores[option] - scores[best];
    sum += probabilities[option] = option == best ? 1 : gap > kHopeless ? std::exp(gap) : 0;
  }
  const float factor = 1 / sum;
  for (size_t option = 0; option < scores.size(); ++option) probabilities[option] *= factor;
  return best;
}

}  // namespace

std::vector<uint32_t> equal_groups(size_t agents, size_t options) {
  std::vector<uint32_t> groups(agents + 1);
  for (size_t agent = 0; agent <= agents; ++agent) groups[agent] = agent * options;
  return groups;
}

void Decision::take_best(std::span<const float> scores, Groups groups) {
  probabilities.resize(groups.back());
  choices.resize(groups.size() - 1);
  for (size_t agent = 0; agent < choices.size(); ++agent) {
    const uint32_t first = groups[agent];
    choices[agent] = softmax(scores.subspan(first, groups[agent + 1] - first), &probabilities[first]);
  }
}

void Decision::sample(std::span<const float> scores, Groups groups, Random& random) {
  // The best option stays chosen when rounding leaves the probabilities short of the number drawn.
  take_best(scores, groups);
  for (size_t agent = 0; agent < choices.size(); ++agent) {
    double left = random.uniform();
    for (uint32_t option = groups[agent]; option < groups[agent + 1]; ++option) {
      left -= probabilities[option];
      if (left >= 0) continue;
      choices[agent] = option - groups[agent];
      break;
    }
  }
}

float Decision::log_probability(Groups groups, size_t agent) const {
  return std::log(probabilities[groups[agent] + choices[agent]]);
}

float Decision::entropy(Groups groups, size_t agent) const {
  float sum = 0;
  for (uint32_t option = groups[agent]; option < groups[agent + 1]; ++option) {
    if (probabilities[option] > 0) sum -= probabilities[option] * std::log(probabilities[option]);
  }
  return sum;
}

void add_reinforce_gradient(const Decision& decision, Groups groups, std::span<const float> advantages,
                            float entropy_weight, std::span<float> gradient) {
  for (size_t agent = 0; agent < decision.choices.size(); ++agent) {
    const float entropy = entropy_weight != 0 ? decision.entropy(groups, agent) : 0;
    for (uint32_t option = groups[agent]; option < groups[agent + 1]; ++option) {
      const float probability = decision.probabilities[option];
      gradient[option] += advantages[agent] * probability;
      if (entropy_weight != 0 && probability > 0) {
        gradient[option] += entropy_weight * probability * (std::log(probability) + entropy);
      }
    }
    gradient[groups[agent] + decision.choices[agent]] -= advantages[agent];
  }
}

void add_expected_cost_gradient(const Decision& decision, Groups groups, std::span<const float> costs,
                                float weight, std::span<float> gradient) {
  for (size_t agent = 0; agent < decision.choices.size(); ++agent) {
    float expected = 0;
    for (uint32_t option = groups[agent]; option < groups[agent + 1]; ++option) {
      expected += decision.probabilities[option] * costs[option];
    }
    for (uint32_t option = groups[agent]; option < groups[agent + 1]; ++option) {
      gradient[option] += weight * decision.probabilities[option] * (costs[option] - expected);
    }
  }
}

}  // namespace gander::learning::rl
