#include "learning/rl/colour_policy.hpp"

#include <algorithm>

namespace gander::learning::rl {
namespace {

// Calls `visit` with the places of each score and of each weight that adds to it.
template <class Visit>
void for_each_term(std::span<const uint32_t> rows, size_t outputs, size_t scores, const Visit& visit) {
  size_t first = 0;
  for (const uint32_t row : rows) {
    for (size_t output = 0; output < outputs; ++output) visit(first + output, row * outputs + output);
    first += outputs;
    if (first == scores) first = 0;
  }
}

}  // namespace

void ColourPolicy::score(std::span<const uint32_t> rows, std::span<const float> weights,
                         std::span<float> scores) const {
  std::ranges::fill(scores, 0.0F);
  for_each_term(rows, outputs_, scores.size(),
                [&](size_t score, size_t weight) { scores[score] += weights[weight]; });
}

void ColourPolicy::add_gradient(std::span<const uint32_t> rows, std::span<const float> score_gradient,
                                std::span<float> weight_gradient) const {
  for_each_term(rows, outputs_, score_gradient.size(),
                [&](size_t score, size_t weight) { weight_gradient[weight] += score_gradient[score]; });
}

}  // namespace gander::learning::rl
