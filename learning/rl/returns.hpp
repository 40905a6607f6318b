#pragma once

#include <cstddef>
#include <vector>

// From rewards to advantages. A stream is whatever earns rewards: a team of agents, or a single one.
namespace gander::learning::rl {

// A number for each step, and within it for each stream.
using Series = std::vector<std::vector<float>>;

// G(t) = r(t) + discount * G(t + 1), with nothing after the last step.
Series discounted_returns(const Series& rewards, float discount);

// R(t) = r(t) + discount * ((1 - lambda) * value(t + 1) + lambda * R(t + 1)), where value(t) is the critic's
// estimate of G(t). If `values` has one step more than `rewards`, the episode is taken to go on from there.
Series lambda_returns(const Series& rewards, const Series& values, float discount, float lambda);

// A critic as the baseline.
void subtract(Series& returns, const Series& values);

// The baseline for streams that face the same task: the mean of the others at the same step. The streams come
// in `copies` equal blocks, and those at the same place in their blocks are compared. One copy has no
// baseline.
void subtract_mean_of_others(Series& returns, size_t copies);

// Scales to a root mean square of 1, unless all are zero.
void normalise(Series& advantages);

// Half the critic's mean squared error. `gradient` gets that of `weight` times it, with respect to the
// values.
double critic_error(const Series& values, const Series& targets, float weight, Series& gradient);

}  // namespace gander::learning::rl
