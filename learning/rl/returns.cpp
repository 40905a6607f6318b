#include "learning/rl/returns.hpp"

#include <cmath>

namespace gander::learning::rl {
namespace {

size_t count_entries(const Series& series) {
  size_t count = 0;
  for (const auto& step : series) count += step.size();
  return count;
}

}  // namespace

Series discounted_returns(const Series& rewards, float discount) {
  return lambda_returns(rewards, rewards, discount, 1);
}

Series lambda_returns(const Series& rewards, const Series& values, float discount, float lambda) {
  Series returns = rewards;
  for (size_t step = rewards.size(); step-- > 0;) {
    if (step + 1 == values.size()) continue;
    const auto& estimated = values[step + 1];
    const auto& observed = step + 1 < returns.size() ? returns[step + 1] : estimated;
    for (size_t stream = 0; stream < observed.size(); ++stream) {
      returns[step][stream] += discount * ((1 - lambda) * estimated[stream] + lambda * observed[stream]);
    }
  }
  return returns;
}

void subtract(Series& returns, const Series& values) {
  for (size_t step = 0; step < returns.size(); ++step) {
    for (size_t stream = 0; stream < returns[step].size(); ++stream)
      returns[step][stream] -= values[step][stream];
  }
}

void subtract_mean_of_others(Series& returns, size_t copies) {
  if (copies < 2) return;
  for (auto& step : returns) {
    const size_t block = step.size() / copies;
    for (size_t place = 0; place < block; ++place) {
      // Measured from the first copy, so that equal returns give exactly zero.
      const float origin = step[place];
      float sum = 0;
      for (size_t stream = place; stream < step.size(); stream += block) sum += step[stream] -= origin;
      for (size_t stream = place; stream < step.size(); stream += block) {
        step[stream] -= (sum - step[stream]) / static_cast<float>(copies - 1);
      }
    }
  }
}

void normalise(Series& advantages) {
  double squares = 0;
  for (const auto& step : advantages) {
    for (const double advantage : step) squares += advantage * advantage;
  }
  if (squares == 0) return;
  const double factor = std::sqrt(static_cast<double>(count_entries(advantages)) / squares);
  for (auto& step : advantages) {
    for (float& advantage : step) advantage = static_cast<float>(advantage * factor);
  }
}

double critic_error(const Series& values, const Series& targets, float weight, Series& gradient) {
  const auto count = static_cast<float>(count_entries(targets));
  gradient = targets;
  subtract(gradient, values);
  double error = 0;
  for (auto& step : gradient) {
    for (float& miss : step) {
      error += miss * miss / (2 * count);
      miss *= -weight / count;
    }
  }
  return error;
}

}  // namespace gander::learning::rl
