#include "planner/ground/ground_world.hpp"

#include <doctest/doctest.h>

#include "tests/planner/ground/reference.hpp"

namespace gander::test {
namespace {

std::map<uint32_t, State> generated_successors(const GroundTask& task, planner::World& world) {
  Budget budget;
  planner::Successors successors;
  world.generate(successors, budget);
  std::map<uint32_t, State> result;
  for (size_t index = 0; index < successors.size(); ++index) {
    const uint32_t action = successors.actions[index][0];
    std::vector<planner::Flip> flips;
    REQUIRE(world.effects(successors.actions[index], flips) == task.costs[action]);
    REQUIRE(std::ranges::equal(flips, successors.flips[index]));
    world.add_derived_flips(flips, budget);
    State next = state_of(world);
    for (const planner::Flip flip : flips) {
      REQUIRE(!planner::holds_in(next, flip));
      next[flip.atom()] = flip.becomes_true();
    }
    REQUIRE(result.emplace(action, next).second);
  }
  return result;
}

TEST_CASE("a ground world agrees with the plain semantics in every reachable state") {
  for (uint64_t seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    const GroundTask task = random_ground_task(seed);
    planner::GroundWorld world(task);
    REQUIRE(state_of(world) == initial_state(task));
    for (const auto& [state, cost] : reachable_states(task, initial_state(task))) {
      move_world(world, state);
      std::map<uint32_t, State> expected;
      for (uint32_t action = 0; action < task.action_count(); ++action) {
        const auto next = successor(task, state, action);
        if (next && *next != state) expected[action] = *next;
      }
      REQUIRE(generated_successors(task, world) == expected);
      REQUIRE(world.is_goal() == planner::all_hold_in(state, task.goal));
    }
  }
}

}  // namespace
}  // namespace gander::test
