#include "planner/heuristics/classical.hpp"

#include <doctest/doctest.h>

#include "base/error.hpp"
#include "planner/ground/ground_world.hpp"
#include "planner/heuristics/ff.hpp"
#include "planner/heuristics/landmarks.hpp"
#include "tests/planner/ground/reference.hpp"

namespace gander::test {
namespace {

using planner::GroundWorld;
using planner::kDeadEnd;
using planner::Score;

Score score_of(std::string_view name, const GroundTask& task, GroundWorld& world) {
  Budget budget;
  return planner::make_ground_heuristic(name, task, world)->evaluate(budget);
}

// The max or additive heuristic by its equations, for tasks that negate no derived atom.
Score fixed_point(const GroundTask& task, const State& state, bool adds) {
  std::vector<Score> costs(size_t{2} * task.atom_count, kDeadEnd);
  for (uint32_t atom = 0; atom < task.atom_count; ++atom) costs[Fact(AtomId{atom}, state[atom]).index()] = 0;
  const auto cost_of = [&](std::span<const Fact> facts, Score total = 0) {
    for (const Fact fact : facts) {
      const Score cost = costs[fact.index()];
      if (cost == kDeadEnd || total == kDeadEnd) return kDeadEnd;
      total = adds ? total + cost : std::max(total, cost);
    }
    return total;
  };
  const auto offer = [&](std::span<const Fact> facts, Score cost) {
    for (const Fact fact : facts) costs[fact.index()] = std::min(costs[fact.index()], cost);
  };
  for (size_t round = 0; round < costs.size(); ++round) {
    for (size_t action = 0; action < task.action_count(); ++action) {
      const Score before = cost_of(task.preconditions[action]);
      if (before == kDeadEnd) continue;
      offer(task.effects[action], before + task.costs[action]);
      for (const auto& [condition, facts] : task.conditional_effects[action]) {
        offer(facts, cost_of(condition, before + task.costs[action]));
      }
    }
    for (const auto& stratum : task.strata) {
      for (const auto& [head, body] : stratum) offer(std::array{Fact(head, true)}, cost_of(body));
    }
  }
  return cost_of(task.goal);
}

bool negates_derived_atom(const GroundTask& task, GroundWorld& world) {
  return std::ranges::any_of(
      planner::FfHeuristic(task, world, task.costs).relaxation().facts,
      [&](Fact fact) { return fact.atom() >= task.basic_atom_count && !fact.becomes_true(); });
}

// Step i needs both atoms of step i - 1, so the additive heuristic doubles with each.
GroundTask ladder(uint32_t rungs, Cost cost) {
  GroundTask task;
  task.basic_atom_count = task.atom_count = 2 * rungs + 2;
  task.initial_atoms = {AtomId{0}, AtomId{1}};
  std::vector<Fact> rung{{AtomId{0}, true}, {AtomId{1}, true}};
  for (uint32_t step = 1; step <= rungs; ++step) {
    task.preconditions.push_back(rung);
    rung = {{AtomId{2 * step}, true}, {AtomId{2 * step + 1}, true}};
    task.effects.push_back(rung);
    task.conditional_effects.push_back({});
    task.costs.push_back(cost);
  }
  task.goal = rung;
  return task;
}

TEST_CASE("max and add solve their equations") {
  for (uint64_t seed = 0; seed < 600; ++seed) {
    CAPTURE(seed);
    const GroundTask task = random_ground_task(seed);
    GroundWorld world(task);
    if (negates_derived_atom(task, world)) continue;
    const auto max = planner::make_ground_heuristic("max", task, world);
    const auto add = planner::make_ground_heuristic("add", task, world);
    Budget budget;
    for (const auto& [state, cost] : reachable_states(task, initial_state(task))) {
      move_world(world, state);
      REQUIRE(max->evaluate(budget) == fixed_point(task, state, false));
      REQUIRE(add->evaluate(budget) == fixed_point(task, state, true));
    }
  }
}

TEST_CASE("max <= lmcut <= optimal, lmcut <= ff <= add, and dead ends are real") {
  int stronger = 0;
  for (uint64_t seed = 0; seed < 1500; ++seed) {
    CAPTURE(seed);
    const GroundTask task = random_ground_task(seed);
    GroundWorld world(task);
    const Score optimal = optimal_cost(task, initial_state(task)).value_or(kDeadEnd);
    const Score max = score_of("max", task, world);
    const Score lmcut = score_of("lmcut", task, world);
    const Score ff = score_of("ff", task, world);
    const Score add = score_of("add", task, world);
    REQUIRE(score_of("blind", task, world) <= optimal);
    REQUIRE(lmcut <= optimal);
    REQUIRE(std::ranges::is_sorted(std::array{max, lmcut, ff, add}));
    REQUIRE((max == kDeadEnd) == (add == kDeadEnd));
    stronger += lmcut > max;

    Budget none(0);
    REQUIRE(planner::make_ground_heuristic("lmcut", task, world)->evaluate(none) == max);
  }
  CHECK(stronger > 50);
}

TEST_CASE("sums saturate and large costs stay exact") {
  const GroundTask task = ladder(200, pddl::kMaxActionCost);
  GroundWorld world(task);
  for (const auto* name : {"max", "ff", "lmcut"}) CHECK(score_of(name, task, world) == 200 * task.costs[0]);
  CHECK(score_of("add", task, world) > Score{1} << 50);
  CHECK(score_of("add", task, world) < kDeadEnd);
}

TEST_CASE("ff prefers only the first step of a chain") {
  const GroundTask task = ladder(3, 0);
  GroundWorld world(task);
  planner::FfHeuristic ff(task, world, std::vector<Cost>(3, 1));
  Budget budget;
  CHECK(ff.evaluate(budget) == 3);
  for (uint32_t action = 0; action < 3; ++action) CHECK(ff.prefers({&action, 1}) == (action == 0));
}

TEST_CASE("making a derived atom false has a cost") {
  GroundTask task = ladder(3, 1);
  const AtomId unfinished{task.atom_count++};
  task.strata = {{{unfinished, {task.goal[0].reversed()}}}};
  task.goal = {{unfinished, false}};
  GroundWorld world(task);
  CHECK(score_of("max", task, world) == 3);
}

TEST_CASE("an unknown heuristic is refused") {
  const GroundTask task = ladder(1, 1);
  GroundWorld world(task);
  CHECK_THROWS_AS(score_of("perfect", task, world), Error);
}

bool has_plan_that_avoids(const GroundTask& task, Fact fact) {
  std::set<State> seen;
  std::vector<State> open{initial_state(task)};
  while (!open.empty()) {
    const State state = open.back();
    open.pop_back();
    if (planner::holds_in(state, fact) || !seen.insert(state).second) continue;
    if (planner::all_hold_in(state, task.goal)) return true;
    for (size_t action = 0; action < task.action_count(); ++action) {
      if (const auto next = successor(task, state, action)) open.push_back(*next);
    }
  }
  return false;
}

TEST_CASE("no plan avoids a landmark") {
  int beyond_goals = 0;
  for (uint64_t seed = 0; seed < 1000; ++seed) {
    CAPTURE(seed);
    const GroundTask task = random_ground_task(seed);
    GroundWorld world(task);
    planner::FfHeuristic ff(task, world, task.costs);
    Budget budget;
    if (ff.evaluate(budget) == kDeadEnd) continue;
    planner::LandmarkFinder finder(ff.relaxation(), world.truth(), ff.subgoals());
    REQUIRE(finder.run(budget));
    for (const planner::Landmark& landmark : finder.landmarks()) {
      REQUIRE(!has_plan_that_avoids(task, landmark.fact));
      beyond_goals += !landmark.is_goal;
    }
  }
  CHECK(beyond_goals > 100);
}

}  // namespace
}  // namespace gander::test
