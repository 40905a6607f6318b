#include "planner/state/focus.hpp"

#include <doctest/doctest.h>

#include "benchmarks/examples/examples.hpp"
#include "pddl/reader.hpp"
#include "planner/heuristics/goal_count.hpp"
#include "planner/search/climb.hpp"
#include "planner/validation/validator.hpp"
#include "tests/planner/walks.hpp"

namespace gander::test {
namespace {

pddl::Task example_task(const benchmarks::Example& example, int size, uint64_t seed) {
  return pddl::parse_task(pddl::parse_domain(example.domain), generate_task(example, size, seed));
}

TEST_CASE("a focus lists only true successors, and all those that lie within it") {
  size_t missed = 0;
  size_t within = 0;
  for (const benchmarks::Example& example : benchmarks::examples()) {
    const pddl::Task task = example_task(example, 150, 0);
    planner::LiftedWorld world(task, false);
    planner::Focus focus(world);
    Random random(0);
    Walk walk(world, random);
    for (uint64_t seed = 0; seed < seed_count(30); ++seed) {
      INFO(example.name, ", seed ", seed);
      world.apply(walk.next());
      const std::vector<Move> all = moves_of(world);
      if (all.empty()) continue;
      Budget budget;
      focus.move_to(random.pick(all).step.arguments, {random.below(40), random.below(4)}, seed, budget);
      const std::vector<Move> listed = focus.during([&] { return moves_of(world); });
      for (const Move& move : listed) {
        const auto same = std::ranges::find(all, move.step, &Move::step);
        REQUIRE(same != all.end());
        REQUIRE(same->flips == move.flips);
      }
      for (const Move& move : all) {
        if (!std::ranges::all_of(move.step.arguments, [&](auto object) { return focus.contains(object); }))
          continue;
        REQUIRE(std::ranges::count(listed, move.step, &Move::step) == 1);
        ++within;
      }
      missed += all.size() - listed.size();
    }
  }
  CHECK(within > 90);
  CHECK(missed > within);
}

TEST_CASE("with glances, a climb's scored states grow in proportion to the task") {
  const auto scored = [](int beds) {
    const pddl::Task task = example_task(benchmarks::find_example("irrigation"), beds, 0);
    planner::LiftedWorld world(task);
    planner::GoalCountHeuristic heuristic(world);
    planner::SearchStatistics statistics;
    planner::Climb climb(world, heuristic, statistics, 0, Budget::kPerSecond, 0);
    Budget budget;
    REQUIRE(climb.run(budget) == planner::SearchStatus::solved);
    CHECK(planner::validate(task, climb.plan()).valid);
    return statistics.evaluated.value();
  };
  CHECK(scored(800) < 6 * scored(200));
}

}  // namespace
}  // namespace gander::test
