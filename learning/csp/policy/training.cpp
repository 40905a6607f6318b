#include "learning/csp/policy/training.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"

namespace gander::csp {
namespace {

using namespace learning;

constexpr double kUsualCredit = 20;

// Where an episode begins.
struct Opening {
  SharedProblem problem;
  Walk::Position position;
  History history;
};

class Learner {
 public:
  Learner(const Policy& policy, const TrainingSet& set, const PolicyTraining& options)
      : shape_(policy.shape()),
        set_(&set),
        options_(&options),
        scout_(policy.make_actor()),
        pupil_(policy.make_actor({.device = options.device, .trains = true})) {}

  double descend(const Turn& turn) {
    EpisodeOptions episode = options_->episode;
    episode.prices_alone = turn.update < options_->lone_updates;
    double gain = 0;
    for (size_t instance = 0; instance < options_->instances; ++instance) {
      const Opening opening = warm_up(turn);
      Walk walk(*opening.problem, options_->rollouts, shape_, *pupil_);
      walk.start_at(opening.position);
      gain += learn_from_episode(walk, *pupil_, opening.history, episode, turn.random, turn.gradient);
    }
    const auto count = static_cast<float>(options_->instances);
    for (float& slope : turn.gradient) slope /= count;
    return -gain / count;
  }

 private:
  // Short and long ones both occur. A problem that gets solved has nothing left to teach, so another takes
  // its place.
  Opening warm_up(const Turn& turn) {
    auto left = static_cast<size_t>(
                    std::pow(static_cast<double>(options_->warm_up + 1), std::sqrt(turn.random.uniform()))) -
                1;
    while (true) {
      SharedProblem problem = set_->draw(turn.progress, turn.random);
      Walk walk(*problem, 1, shape_, *scout_);
      walk.start_at_random(turn.random);
      History history(walk.graph());
      bool is_solved = false;
      for (; left > 0 && !is_solved; --left) {
        walk.step(turn.random);
        history.best = std::min(history.best, walk.graph().penalty(0));
        add_pressure(walk.graph(), options_->episode, history.factors);
        is_solved = history.best == 0;
      }
      if (!is_solved) return {std::move(problem), walk.position(), std::move(history)};
    }
  }

  PolicyShape shape_;
  const TrainingSet* set_;
  const PolicyTraining* options_;
  std::unique_ptr<Actor> scout_;
  std::unique_ptr<Actor> pupil_;
};

}  // namespace

PolicyTraining usual_training(const Distribution& distribution) {
  PolicyTraining training;
  training.episode.local_credit = kUsualCredit;
  training.episode.pressure = distribution.pressure;
  training.episode.pressure_decay = distribution.pressure_decay;
  training.episode.temperature = distribution.temperature;
  training.lone_updates = distribution.lone_updates;
  return training;
}

PolicyTraining paper_training() {
  return {.episode = {.steps = 40, .discount = 0.75, .baseline = Baseline::none, .normalises = false},
          .instances = 25,
          .rollouts = 1,
          .warm_up = 0,
          .validation_steps = 200};
}

PolicyShape paper_shape(std::string_view distribution) {
  const Reduce aggregation = distribution.starts_with("maxcut")   ? Reduce::sum
                             : distribution.starts_with("maxsat") ? Reduce::mean
                                                                  : Reduce::max;
  return {.width = 128, .aggregation = aggregation};
}

Validation validate_policy(const Policy& policy, std::span<const SharedProblem> problems, size_t steps,
                           size_t threads) {
  std::vector<float> bests(problems.size());
  parallel_for(problems.size(), threads, [&](size_t number) {
    Random random(number);
    const auto actor = policy.make_actor();
    Walk walk(*problems[number], 1, policy.shape(), *actor);
    walk.start_at_random(random);
    float best = walk.graph().penalty(0);
    for (size_t step = 0; step < steps && best > 0; ++step) {
      walk.step(random);
      best = std::min(best, walk.graph().penalty(0));
    }
    bests[number] = best;
  });
  Validation validation;
  const auto count = static_cast<double>(problems.size());
  for (const float best : bests) validation.error += best;
  validation.error /= count;
  validation.details["solved"] = static_cast<double>(std::ranges::count(bests, 0.0F)) / count;
  return validation;
}

Curve train_policy(Policy& policy, const TrainingSet& set, const PolicyTraining& options,
                   const Regimen& regimen, const std::function<void(const CurvePoint&)>& on_best,
                   const StopSignal& stop) {
  std::vector<Learner> learners;
  learners.reserve(regimen.threads);
  for (size_t thread = 0; thread < regimen.threads; ++thread) learners.emplace_back(policy, set, options);
  const Course course{
      .descend = [&](const Turn& turn) { return learners[turn.thread].descend(turn); },
      .validate =
          [&] { return validate_policy(policy, set.validation, options.validation_steps, regimen.threads); },
      .on_best = on_best};
  return train(policy.parameters(), regimen, course, stop);
}

}  // namespace gander::csp
