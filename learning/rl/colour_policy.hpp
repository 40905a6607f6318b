#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace gander::learning::rl {

// A linear policy over WL colours that are few enough to number in advance. Each has a row of weights, one
// for each output, and a node's scores are the sum of the rows of its colours. The weights are the caller's,
// so that they can lie among the parameters of a training run.
class ColourPolicy {
 public:
  explicit ColourPolicy(size_t outputs) : outputs_(outputs) {}

  size_t outputs() const { return outputs_; }

  // `rows` has the number of each node's colour, for one round after another. `scores` has `outputs()` places
  // for each node.
  void score(std::span<const uint32_t> rows, std::span<const float> weights, std::span<float> scores) const;
  void add_gradient(std::span<const uint32_t> rows, std::span<const float> score_gradient,
                    std::span<float> weight_gradient) const;

 private:
  size_t outputs_;
};

}  // namespace gander::learning::rl
