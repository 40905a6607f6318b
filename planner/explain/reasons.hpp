#pragma once

#include <cstdint>
#include <vector>

#include "planner/model/model.hpp"

// Takes a learned score apart. Columns are those of `FeatureCounter`, and weights are in `kWeightUnit`s.
namespace gander::planner {

struct Term {
  uint32_t column = 0;
  int32_t count = 1;  // Negative for a feature that is lost.
  int64_t weight = 0;

  int64_t worth() const { return count * weight; }
};

// Every feature with a weight, the heaviest first.
std::vector<Term> weighted_features(const HeuristicModel& model);

struct FirstStep {
  pddl::Step step;
  int64_t change = 0;       // Of the score.
  std::vector<Term> terms;  // Without a network they add up to the change. The largest come first.
};

struct Opening {
  int64_t score = 0;
  size_t applicable = 0;  // Not counting the actions that change nothing.
  std::vector<FirstStep> steps;
};

// The score of the initial state, and the `max_steps` actions that lead to the lowest scores, the best first.
Opening explain_opening(const pddl::Task& task, const HeuristicModel& model, size_t max_steps);

}  // namespace gander::planner
