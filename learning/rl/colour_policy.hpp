#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include <cstdint>
#include <span>
#include <vector>

#include "learning/wl/colour.hpp"

namespace gander::learning::rl {

// A linear policy over WL colours. Each known colour has a row of weights, one for each output, and a node's
// scores are the sum of the rows of its colours. Unknown colours add nothing. The weights are the caller's,
// so that they can lie among the parameters of a training run; the colours are fixed before that starts.
class ColourPolicy {
 public:
  static constexpr uint32_t kUnknown = UINT32_MAX;

  explicit ColourPolicy(size_t outputs = 1) : outputs_(outputs) {}

  // Returns the colour's row, which is an old one if it was known.
  uint32_t add(Colour colour) { return rows_.try_emplace(colour, rows_.size()).first->second; }
  uint32_t row_of(Colour colour) const {
    const auto found = rows_.find(colour);
    return found == rows_.end() ? kUnknown : found->second;
  }
  size_t outputs() const { return outputs_; }
  size_t rows() const { return rows_.size(); }
  size_t weight_count() const { return rows() * outputs_; }

  // Appends the rows of `colours` to `rows`. Call it once a round, with the colour of every node.
  void look_up(std::span<const Colour> colours, std::vector<uint32_t>& rows) const;

  // `rows` holds one or more rounds, and `scores` has `outputs()` places for each node of a round.
  void score(std::span<const uint32_t> rows, std::span<const float> weights, std::span<float> scores) const;
  void add_gradient(std::span<const uint32_t> rows, std::span<const float> score_gradient,
                    std::span<float> weight_gradient) const;

 private:
  size_t outputs_;
  boost::unordered_flat_map<Colour, uint32_t, Prehashed> rows_;
};

}  // namespace gander::learning::rl
