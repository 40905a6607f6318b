#include <doctest/doctest.h>

#include "planner/ground/ground_world.hpp"
#include "planner/heuristics/classical.hpp"
#include "planner/search/alternating_search.hpp"
#include "planner/search/astar.hpp"
#include "planner/search/lazy_search.hpp"
#include "tests/planner/ground/reference.hpp"

namespace gander::test {
namespace {

using planner::GroundWorld;
using planner::SearchStatus;

struct Result {
  std::optional<pddl::Plan> plan;
  uint64_t expanded = 0;

  bool operator==(const Result&) const = default;
};

Result finish(planner::Search& search, GroundWorld& world, planner::SearchStatistics& statistics,
              uint64_t slice) {
  const State start = state_of(world);
  SearchStatus status = SearchStatus::paused;
  while (status == SearchStatus::paused) {
    Budget budget(slice);
    status = search.run(budget);
    REQUIRE(state_of(world) == start);
  }
  REQUIRE(status != SearchStatus::gave_up);
  return {status == SearchStatus::solved ? std::optional(search.plan()) : std::nullopt,
          statistics.expanded.value()};
}

Result run_astar(const GroundTask& task, std::string_view name, planner::AStarOptions options = {},
                 uint64_t slice = Budget::kUnlimited) {
  GroundWorld world(task);
  planner::SearchStatistics statistics;
  const auto heuristic = planner::make_ground_heuristic(name, task, world);
  planner::AStar search(world, *heuristic, statistics, options);
  return finish(search, world, statistics, slice);
}

Result run_lazy(const GroundTask& task, uint64_t seed, uint64_t slice = Budget::kUnlimited) {
  GroundWorld world(task);
  planner::SearchStatistics statistics;
  planner::LazySearch search(task, world, statistics, seed);
  return finish(search, world, statistics, slice);
}

std::optional<Cost> cost_of(const GroundTask& task, const Result& result) {
  if (!result.plan) return std::nullopt;
  const std::optional<Cost> cost = plan_cost(task, *result.plan);
  REQUIRE(cost);
  return cost;
}

TEST_CASE("A* finds the optimal cost, in one go or in slices") {
  for (uint64_t seed = 0; seed < 1000; ++seed) {
    CAPTURE(seed);
    const GroundTask task = random_ground_task(seed);
    const auto optimal = optimal_cost(task, initial_state(task));
    for (const auto* name : {"blind", "max", "lmcut"}) {
      REQUIRE(cost_of(task, run_astar(task, name)) == optimal);
      REQUIRE(cost_of(task, run_astar(task, name, {}, 100)) == optimal);
    }
    REQUIRE(run_astar(task, "max", {}, 100) == run_astar(task, "max"));
  }
}

TEST_CASE("A* keeps to a bound exactly, whatever its heuristic and weight") {
  for (uint64_t seed = 0; seed < 1000; ++seed) {
    CAPTURE(seed);
    const GroundTask task = random_ground_task(seed);
    const auto optimal = optimal_cost(task, initial_state(task));
    if (!optimal) continue;
    for (const bool unit_costs : {false, true}) {
      REQUIRE(cost_of(task, run_astar(task, "add", {5, *optimal + 1, unit_costs})) == optimal);
      REQUIRE(!run_astar(task, "add", {5, *optimal, unit_costs}).plan);
    }
  }
}

TEST_CASE("A* with unit costs finds a shortest plan") {
  for (uint64_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    GroundTask task = random_ground_task(seed);
    const Result result = run_astar(task, "blind", {.weight = 0, .unit_costs = true});
    std::ranges::fill(task.costs, 1);
    REQUIRE(cost_of(task, result) == optimal_cost(task, initial_state(task)));
  }
}

TEST_CASE("lazy search is complete, and pauses change nothing") {
  int changed_by_seed = 0;
  for (uint64_t seed = 0; seed < 1500; ++seed) {
    CAPTURE(seed);
    const GroundTask task = random_ground_task(seed);
    const Result result = run_lazy(task, 1);
    REQUIRE(cost_of(task, result).has_value() == optimal_cost(task, initial_state(task)).has_value());
    REQUIRE(run_lazy(task, 1, 1) == result);
    changed_by_seed += run_lazy(task, 2) != result;
  }
  CHECK(changed_by_seed > 50);
}

TEST_CASE("alternating search stays complete under pair analysis and the settings of side searches") {
  for (uint64_t seed = 0; seed < 1000; ++seed) {
    CAPTURE(seed);
    const GroundTask task = random_ground_task(seed);
    GroundWorld world(task);
    planner::PairAnalysis pairs(task, world.truth());
    Budget budget;
    REQUIRE(pairs.run(budget));
    planner::SearchStatistics statistics;
    planner::AlternatingSearch search(task, world, statistics, {seed, 10, 3, true, &pairs});
    const Result result = finish(search, world, statistics, 50);
    REQUIRE(cost_of(task, result).has_value() == optimal_cost(task, initial_state(task)).has_value());
  }
}

// Each goal uses up one of the tokens, and there is one token too few. No pair of atoms shows that.
GroundTask pigeonhole(uint32_t tokens) {
  GroundTask task;
  task.basic_atom_count = task.atom_count = 2 * tokens + 1;
  for (uint32_t token = 0; token < tokens; ++token) task.initial_atoms.push_back(AtomId{token});
  for (uint32_t goal = tokens; goal < task.atom_count; ++goal) {
    task.goal.emplace_back(AtomId{goal}, true);
    for (const AtomId token : task.initial_atoms) {
      task.preconditions.push_back(std::array{Fact(token, true)});
      task.effects.push_back(std::array{Fact(token, false), task.goal.back()});
      task.conditional_effects.push_back({});
      task.costs.push_back(1);
    }
  }
  return task;
}

TEST_CASE("lazy search finishes a proof although side searches interrupt it") {
  const GroundTask task = pigeonhole(7);
  const Result result = run_lazy(task, 1);
  CHECK(!result.plan);
  CHECK(result.expanded > run_astar(task, "max").expanded);
  CHECK(run_lazy(task, 1, 7777) == result);
}

}  // namespace
}  // namespace gander::test
