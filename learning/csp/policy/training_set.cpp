#include "learning/csp/policy/training_set.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "learning/csp/policy/walk.hpp"

namespace gander::csp {
namespace {

constexpr uint64_t kValidationSeed = 0x76616C6964;
constexpr size_t kHeldOutEvery = 5;

SharedProblem draw_from(const Distribution& distribution, uint32_t variables, Random& random) {
  while (true) {
    Problem problem = distribution.generate(variables, random);
    if (is_worth_a_walk(problem)) return std::make_shared<Problem>(std::move(problem));
  }
}

}  // namespace

TrainingSet generated_set(const Distribution& distribution, GeneratedSizes sizes, size_t validation_count) {
  TrainingSet set{.draw = [distribution, sizes](double progress, Random& random) {
    return draw_from(distribution,
                     std::lround(std::lerp(sizes.first, sizes.last, std::min(1.0, 2 * progress))), random);
  }};
  Random random(kValidationSeed);
  while (set.validation.size() < validation_count)
    set.validation.push_back(draw_from(distribution, sizes.validation, random));
  return set;
}

TrainingSet given_set(std::vector<Problem> problems, size_t validation_count) {
  std::erase_if(problems, [](const Problem& problem) { return !is_worth_a_walk(problem); });
  if (problems.empty()) throw Error(ExitCode::bad_usage, "none of the problems leaves anything to decide");
  TrainingSet set;
  std::vector<SharedProblem> training;
  for (size_t number = 1; number <= problems.size(); ++number) {
    const bool is_held_out = number % kHeldOutEvery == 0 && set.validation.size() < validation_count;
    (is_held_out ? set.validation : training)
        .push_back(std::make_shared<Problem>(std::move(problems[number - 1])));
  }
  if (set.validation.empty()) set.validation = training;
  set.draw = [training = std::move(training)](double /*progress*/, Random& random) {
    return random.pick(training);
  };
  return set;
}

}  // namespace gander::csp
