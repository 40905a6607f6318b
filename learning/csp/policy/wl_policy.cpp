#include <numeric>

#include "learning/csp/policy/policy.hpp"
#include "learning/csp/policy/value_colours.hpp"
#include "learning/rl/colour_policy.hpp"

// A value's colours select a bias and a slope for each message. Its score is linear in how often it hears
// each, so that the policy carries over to degrees that it has never seen.
namespace gander::csp {
namespace {

using namespace learning;

constexpr size_t kSlopes = ValueColours::kMessages;
constexpr size_t kBias = kSlopes;
constexpr size_t kWorth = kBias + 1;  // For the critic, which takes the mean over the values.
constexpr size_t kOutputs = kWorth + 1;

class WlPolicy : public Policy {
 public:
  explicit WlPolicy(const PolicyShape& shape) : Policy(shape, 0) {}
  std::unique_ptr<Actor> make_actor(const EngineOptions& options) const override;

  const Parameter by_colour = parameters().add("colours", ValueColours::kColours, kOutputs, 0);
  const Parameter by_cue = parameters().add("critic", 1, kCriticCues, 0);
};

class WlActor : public Actor {
 public:
  WlActor(const WlPolicy& policy, bool trains) : policy_(&policy), trains_(trains) {}

  std::vector<float> memory() const override { return {}; }

  void start(const ValueGraph& /*graph*/, std::span<const float> /*memory*/) override {
    seen_.clear();
    cues_.clear();
  }

  std::span<const float> score(const ValueGraph& graph) override {
    if (trains_ || seen_.empty()) seen_.emplace_back();
    ValueColours& seen = seen_.back();
    seen.refine(graph);
    outputs_.resize(kOutputs * graph.value_count());
    table_.score(seen.colours(), weights(policy_->by_colour), outputs_);
    scores_.resize(graph.value_count());
    for (size_t value = 0; value < scores_.size(); ++value) {
      const float* outputs = &outputs_[kOutputs * value];
      scores_[value] =
          std::inner_product(outputs, outputs + kSlopes, &seen.counts()[kSlopes * value], outputs[kBias]);
    }
    return scores_;
  }

  std::vector<float> estimate(const ValueGraph& graph, std::span<const float> cues) override {
    cues_.emplace_back(cues.begin(), cues.end());
    std::vector<float> estimates(graph.runs());
    const size_t per_run = graph.problem().value_count();
    for (size_t value = 0; value < scores_.size(); ++value) {
      estimates[value / per_run] += outputs_[kOutputs * value + kWorth] / static_cast<float>(per_run);
    }
    for (size_t cue = 0; cue < cues.size(); ++cue) {
      estimates[cue / kCriticCues] += cues[cue] * weights(policy_->by_cue)[cue % kCriticCues];
    }
    return estimates;
  }

  void backward(rl::Series of_scores, rl::Series of_estimates, std::span<float> gradient) override {
    for (size_t step = 0; step < seen_.size(); ++step) {
      std::vector<float> of_outputs(outputs_.size());
      for (size_t value = 0; value < scores_.size(); ++value) {
        float* slopes = &of_outputs[kOutputs * value];
        slopes[kBias] = of_scores[step][value];
        for (size_t message = 0; message < kSlopes; ++message) {
          slopes[message] = slopes[kBias] * seen_[step].counts()[kSlopes * value + message];
        }
        if (cues_.empty()) continue;
        const size_t per_run = scores_.size() / of_estimates[step].size();
        slopes[kWorth] = of_estimates[step][value / per_run] / static_cast<float>(per_run);
      }
      table_.add_gradient(seen_[step].colours(), of_outputs, gradient.subspan(policy_->by_colour.offset));
    }
    for (size_t step = 0; step < cues_.size(); ++step) {
      for (size_t cue = 0; cue < cues_[step].size(); ++cue) {
        gradient[policy_->by_cue.offset + cue % kCriticCues] +=
            cues_[step][cue] * of_estimates[step][cue / kCriticCues];
      }
    }
  }

 private:
  std::span<const float> weights(const Parameter& place) const {
    return std::span(policy_->parameters().values()).subspan(place.offset, place.size());
  }

  const WlPolicy* policy_;
  bool trains_;
  rl::ColourPolicy table_{kOutputs};  // A colour's number is its row.
  std::vector<ValueColours> seen_;
  rl::Series cues_;
  std::vector<float> outputs_;
  std::vector<float> scores_;
};

std::unique_ptr<Actor> WlPolicy::make_actor(const EngineOptions& options) const {
  return std::make_unique<WlActor>(*this, options.trains);
}

}  // namespace

std::unique_ptr<Policy> make_wl_policy(const PolicyShape& shape) {
  return std::make_unique<WlPolicy>(shape);
}

}  // namespace gander::csp
