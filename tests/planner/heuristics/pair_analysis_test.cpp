#include "planner/heuristics/pair_analysis.hpp"

#include <doctest/doctest.h>

#include "tests/planner/ground/reference.hpp"

namespace gander::test {
namespace {

using planner::PairAnalysis;

// The states that some plan passes through.
std::set<State> live_states(const GroundTask& task) {
  const auto reachable = reachable_states(task, initial_state(task));
  std::set<State> live;
  for (size_t known = SIZE_MAX; std::exchange(known, live.size()) != live.size();) {
    for (const auto& [state, cost] : reachable) {
      if (planner::all_hold_in(state, task.goal)) live.insert(state);
      for (size_t action = 0; action < task.action_count(); ++action) {
        const auto next = successor(task, state, action);
        if (next && live.contains(*next)) live.insert(state);
      }
    }
  }
  return live;
}

TEST_CASE("pair analysis spares every state and action that a plan can use") {
  int dead_ends = 0;
  int useless_but_applicable = 0;
  for (uint64_t seed = 0; seed < 1200; ++seed) {
    CAPTURE(seed);
    const GroundTask task = random_ground_task(seed);
    PairAnalysis pairs(task, initial_state(task));
    for (Budget slice(0); !pairs.run(slice);) slice = Budget(10);

    Budget budget;
    const std::set<State> live = live_states(task);
    for (const State& state : live) {
      for (size_t action = 0; action < task.action_count(); ++action) {
        const auto next = successor(task, state, action);
        if (!next) continue;
        std::vector<planner::Flip> flips(task.atom_count);
        for (uint32_t atom = 0; atom < flips.size(); ++atom) flips[atom] = {AtomId{atom}, (*next)[atom] != 0};
        const bool is_dead_end = pairs.is_dead_end(*next, flips, budget);
        const bool is_useless = pairs.useless_actions()[action];
        if (is_dead_end || is_useless) REQUIRE(!live.contains(*next));
        dead_ends += is_dead_end;
        useless_but_applicable += is_useless;
      }
    }
  }
  CHECK(dead_ends > 100);
  CHECK(useless_but_applicable > 100);
}

}  // namespace
}  // namespace gander::test
