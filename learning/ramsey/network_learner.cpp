#include "learning/ramsey/network_learner.hpp"

#include <algorithm>
#include <utility>

namespace gander::ramsey {

NetworkLearner::NetworkLearner(const Model& model, const std::string& device)
    : model_(model),
      settings_(model.settings),
      replay_(settings_.replay),
      target_weights_(model.parameters),
      trainer_(make_engine(model.parameters, {.device = device, .trains = true})),
      online_(make_engine(model.parameters)),
      target_(make_engine(target_weights_)),
      batch_(settings_, settings_.rules),
      next_(settings_, settings_.rules) {}

double NetworkLearner::learn(const Moves& game, const learning::Turn& turn) {
  if (replay_.size() == 0 || turn.update % settings_.target_every == 0)
    std::ranges::copy(model_.parameters.values(), target_weights_.edit());
  for (const Step& step : steps_of(game, settings_)) replay_.add(step);
  std::vector<float> errors;
  batch_.clear();
  for (int64_t drawn = 0; drawn < settings_.batch; ++drawn) {
    const Step& step = replay_.sample(turn.random);
    batch_.add(step.state, {&step.action, 1});
    errors.push_back(-target_of(step));
  }
  const learning::Tensor output = (*model_.network)(*trainer_, batch_);
  const std::span<const float> values = values_of(output);
  const auto count = static_cast<float>(errors.size());
  double loss = 0;
  for (size_t row = 0; row < errors.size(); ++row) {
    const float error = errors[row] + values[row];
    loss += error * error / count;
    errors[row] = 2 * error / count;
  }
  trainer_->backward({{output, std::move(errors)}}, turn.gradient.data());
  return loss;
}

float NetworkLearner::target_of(const Step& step) {
  if (step.next.is_over()) return step.reward;
  next_.clear();
  next_.add(step.next, step.next.free_edges());
  std::vector<float> choosing;
  if (!settings_.follows_paper) choosing = copy_of((*model_.network)(*online_, next_));
  const std::vector<float> values = copy_of((*model_.network)(*target_, next_));
  // No game is worth more than its one reward.
  return std::clamp(learning::rl::q_target(step, values, choosing), -1.0F, 1.0F);
}

}  // namespace gander::ramsey
