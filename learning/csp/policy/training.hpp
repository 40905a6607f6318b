#pragma once

#include <functional>
#include <string>

#include "learning/csp/policy/episode.hpp"
#include "learning/csp/policy/training_set.hpp"
#include "learning/gnn/training.hpp"

namespace gander::csp {

struct PolicyTraining {
  EpisodeOptions episode;
  size_t instances = 1;  // In each thread's share of an update.
  size_t rollouts = 3;   // Of each instance, all from the same position.
  // Before an episode the policy searches unobserved, for a random number of steps up to this. So it also
  // learns what to do late in a long search, at the cost of inference alone.
  size_t warm_up = 200;
  // In so many first updates, local credit prices each move as if it were the only one. Where all values are
  // alike, as colours are, no move is better than another for as long as the other variables move at random.
  uint64_t lone_updates = 0;
  size_t validation_steps = 400;
  std::string device = "cpu";
};

// What learns most in minutes of one core, on problems like these.
PolicyTraining usual_training(const Distribution& distribution);

// As Tönshoff et al. train, apart from the learning rate, which is the regimen's.
PolicyTraining paper_training();
PolicyShape paper_shape(std::string_view distribution);

// One run on each problem. The error is the mean of the least penalties.
learning::Validation validate_policy(const Policy& policy, std::span<const SharedProblem> problems,
                                     size_t steps, size_t threads = 1);

// Calls `on_best` whenever the policy has the best weights so far, and leaves it with the best of all.
learning::Curve train_policy(Policy& policy, const TrainingSet& set, const PolicyTraining& options,
                             const learning::Regimen& regimen,
                             const std::function<void(const learning::CurvePoint&)>& on_best = {},
                             const StopSignal& stop = {});

}  // namespace gander::csp
