#include <doctest/doctest.h>

#include <cmath>

#include "learning/rl/colour_policy.hpp"
#include "learning/rl/rollout.hpp"

namespace gander::learning::rl {
namespace {

using doctest::Approx;

TEST_CASE("choices follow the softmax and avoid masked options") {
  const std::vector<uint32_t> groups{0, 3, 4, 6};
  const std::vector<float> scores{std::log(3.0F), kMasked, 0, -7, 500, 1000};
  Random random(1);
  Decision decision;
  std::vector<int> counts(scores.size());
  for (int draw = 0; draw < 4000; ++draw) {
    decision.sample(scores, groups, random);
    for (size_t agent = 0; agent < 3; ++agent) ++counts[groups[agent] + decision.choices[agent]];
  }
  CHECK(counts[0] == Approx(3000).epsilon(0.03));
  CHECK(counts == std::vector{counts[0], 0, 4000 - counts[0], 4000, 0, 4000});
  decision.take_best(scores, groups);
  CHECK(decision.choices == std::vector<uint32_t>{0, 0, 1});
}

TEST_CASE("the score gradients are those of the loss") {
  Rollout rollout{.groups = {0, 3, 5, 9}, .streams = {1, 0, 1}};
  Random random(2);
  std::vector<float> scores(9);
  for (float& score : scores) score = static_cast<float>(2 * random.uniform());
  scores[6] = kMasked;
  Decision& drawn = rollout.decisions.emplace_back();
  drawn.sample(scores, rollout.groups, random);
  const Series advantages{{0.7F, -1.2F}};
  const auto loss_with = [&](size_t option, float shift) {
    std::vector<float> shifted = scores;
    shifted[option] += shift;
    Decision decision;
    decision.take_best(shifted, rollout.groups);
    decision.choices = drawn.choices;
    double loss = 0;
    for (size_t agent = 0; agent < 3; ++agent) {
      loss -= advantages[0][rollout.streams[agent]] * decision.log_probability(rollout.groups, agent) +
              0.3 * decision.entropy(rollout.groups, agent);
    }
    return 2 * loss;
  };
  const Series gradients = rollout.score_gradients(advantages, 0.3F, 2);
  for (size_t option = 0; option < scores.size(); ++option) {
    const double slope = (loss_with(option, 0.01F) - loss_with(option, -0.01F)) / 0.02;
    CHECK(gradients[0][option] == Approx(slope).epsilon(1e-3));
  }
}

TEST_CASE("known costs push the probability away from options that cost more than expected") {
  const Decision decision{.probabilities = {0.25F, 0.75F, 1}, .choices = {0, 0}};
  std::vector<float> gradient(3);
  add_expected_cost_gradient(decision, std::vector<uint32_t>{0, 2, 3}, std::vector<float>{5, 1, 9}, 2,
                             gradient);
  CHECK(gradient == std::vector<float>{1.5, -1.5, 0});
}

TEST_CASE("lambda returns mix the n-step returns") {
  const Series rewards{{1}, {2}, {4}};
  Series values{{9}, {8}, {16}};
  CHECK(discounted_returns(rewards, 0.5F) == Series{{3}, {4}, {4}});
  CHECK(lambda_returns(rewards, values, 0.5F, 1) == Series{{3}, {4}, {4}});
  CHECK(lambda_returns(rewards, values, 0.5F, 0) == Series{{5}, {10}, {4}});
  // The returns over one, two and three steps are 5, 6 and 3.
  CHECK(lambda_returns(rewards, values, 0.5F, 0.5F)[0][0] == 5 / 2.0 + 6 / 4.0 + 3 / 4.0);
  values.push_back({8});
  CHECK(lambda_returns(rewards, values, 0.5F, 1) == Series{{4}, {6}, {8}});
}

TEST_CASE("baselines and the critic's error") {
  Series returns{{1, 0.1F, 2, 0.1F, 6, 0.1F}};
  subtract_mean_of_others(returns, 3);
  CHECK(returns == Series{{-3, 0, -1.5, 0, 4.5, 0}});

  Series advantages{{-8, 0}, {0, 0}};
  normalise(advantages);
  CHECK(advantages == Series{{-2, 0}, {0, 0}});

  Series gradient;
  CHECK(critic_error({{1, 5}}, {{3, 1}}, 3, gradient) == 5);
  CHECK(gradient == Series{{-3, 6}});
}

TEST_CASE("a colour policy learns which option each colour rewards") {
  const ColourPolicy policy(2);
  const std::vector<uint32_t> rows{2, 2, 0, 1};  // The two nodes differ only in the second round.
  std::vector<float> weights(6);
  std::vector<float> scores(4);
  Random random(3);
  Rollout rollout;
  for (int update = 0; update < 300; ++update) {
    rollout = {.groups = equal_groups(2, 2)};
    policy.score(rows, weights, scores);
    rollout.decisions.emplace_back().sample(scores, rollout.groups, random);
    const auto& choices = rollout.decisions[0].choices;
    rollout.rewards = {{choices[0] == 1 ? 1.0F : 0.0F, choices[1] == 0 ? 1.0F : 0.0F}};
    policy.add_gradient(rows, rollout.score_gradients(rollout.rewards, 0, -0.5F)[0], weights);
  }
  CHECK(rollout.decisions[0].probabilities[1] > 0.95);
  CHECK(rollout.decisions[0].probabilities[2] > 0.95);
}

}  // namespace
}  // namespace gander::learning::rl
