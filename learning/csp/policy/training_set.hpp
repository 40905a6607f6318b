#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "learning/csp/policy/distributions.hpp"

namespace gander::csp {

using SharedProblem = std::shared_ptr<const Problem>;

// The problems to learn from. Each has a constraint, and a variable with a choice.
struct TrainingSet {
  // Threads call this at once. The progress of the training runs from 0 to 1.
  std::function<SharedProblem(double progress, Random&)> draw;
  std::vector<SharedProblem> validation;
};

struct GeneratedSizes {
  uint32_t first;  // The problems grow from this size to `last` during the first half of the training.
  uint32_t last;
  uint32_t validation;
};

// The validation problems are the same for every seed of training.
TrainingSet generated_set(const Distribution& distribution, GeneratedSizes sizes, size_t validation_count);

// Holds out every fifth problem for validation, up to `validation_count`. If there are fewer than five, all
// serve for both. Problems that leave nothing to decide are dropped, and it throws `bad_usage` if none is
// left.
TrainingSet given_set(std::vector<Problem> problems, size_t validation_count);

}  // namespace gander::csp
