#include "planner/ground/grounder.hpp"

#include <doctest/doctest.h>

#include "planner/ground/ground_world.hpp"
#include "tests/planner/walks.hpp"

namespace gander::test {
namespace {

TEST_CASE("a ground task has the verdict and optimal cost that brute force finds") {
  for (const SolvedTask& solved : solved_tasks()) {
    CAPTURE(solved.seed);
    Budget budget;
    const planner::GroundTask task = planner::ground(solved.task, budget).value();
    planner::GroundWorld world(task);
    REQUIRE(explore(world).optimal_cost == solved.optimal_cost);
  }
}

TEST_CASE("a walk in a ground task is one of the lifted task, at the same cost") {
  for (uint64_t seed = 0; seed < seed_count(200); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const pddl::Task lifted = random_task(seed);
    Budget budget;
    const planner::GroundTask task = planner::ground(lifted, budget).value();
    planner::GroundWorld world(task);
    BruteForce reference(lifted);
    for (int step = 0; step < 10; ++step) {
      REQUIRE(world.is_goal() == reference.is_goal());
      const std::vector<Move> moves = moves_of(world);
      if (moves.empty()) break;
      const Move& move = random.pick(moves);
      REQUIRE(reference.apply(move.step) == move.cost);
      world.apply(move.flips);
    }
  }
}

TEST_CASE("a grounder that runs out of budget gives no task, never part of one") {
  int refused = 0;
  for (const SolvedTask& solved : solved_tasks()) {
    CAPTURE(solved.seed);
    Budget enough;
    const size_t action_count = planner::ground(solved.task, enough).value().action_count();
    for (const uint64_t work : {enough.spent() / 10, enough.spent() / 2, enough.spent() - 1}) {
      Budget budget(work);
      const auto task = planner::ground(solved.task, budget);
      refused += static_cast<int>(!task);
      if (task) REQUIRE(task->action_count() == action_count);
    }
  }
  CHECK(refused > 100);
}

}  // namespace
}  // namespace gander::test
