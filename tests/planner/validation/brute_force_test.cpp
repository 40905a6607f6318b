// Compares the validator with the semantics of PDDL written as plainly as possible, on random tasks.
#include "tests/support/brute_force.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "planner/validation/validator.hpp"

namespace gander::planner {

TEST_CASE("the validator agrees with brute force on every step and on the state reached") {
  int applied = 0;
  int refused = 0;
  for (uint64_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    pddl::Task task = test::RandomTask(random, {.costs = seed % 2 == 0}).make().parse();
    test::BruteForce reference(task);
    pddl::Plan plan;
    pddl::Cost total = 0;
    for (int attempt = 0; attempt < 20 && !reference.steps().empty(); ++attempt) {
      plan.push_back(random.pick(reference.steps()));
      if (const auto cost = reference.apply(plan.back())) {
        ++applied;
        task.goal = reference.describe_state();
        const Verdict verdict = validate(task, plan);
        REQUIRE_MESSAGE(verdict.valid, verdict.reason);
        REQUIRE(verdict.cost == (total += *cost));
      } else {
        ++refused;
        REQUIRE(validate(task, plan).failed_step == plan.size());
        plan.pop_back();
      }
    }
  }
  CHECK(std::min(applied, refused) > 500);
}

}  // namespace gander::planner
