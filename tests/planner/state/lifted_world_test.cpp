#include "planner/state/lifted_world.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "tests/planner/walks.hpp"

namespace gander::test {
namespace {

using planner::AtomId;
using planner::Flip;
using planner::LiftedWorld;
using Outcomes = std::map<std::string, std::pair<pddl::Cost, BruteForce::State>>;  // By step.

BruteForce::State state_after(const LiftedWorld& world, const Flips& flips) {
  BruteForce::State state;
  for (uint32_t atom = 0; atom < world.atom_count(); ++atom) {
    if (world.holds(AtomId{atom})) state.insert(fact_of(world, AtomId{atom}));
  }
  for (const Flip flip : flips) {
    const BruteForce::Fact fact = fact_of(world, flip.atom());
    REQUIRE((flip.becomes_true() ? state.insert(fact).second : state.erase(fact) == 1));
  }
  return state;
}

Outcomes outcomes_of(const LiftedWorld& world, const std::vector<Move>& moves) {
  Outcomes outcomes;
  for (const Move& move : moves)
    outcomes[pddl::format_step(world.task(), move.step)] = {move.cost, state_after(world, move.flips)};
  return outcomes;
}

// Checks `try_step` on every step, and returns the outcomes of those that change something.
Outcomes checked_outcomes(LiftedWorld& world, BruteForce& reference) {
  const BruteForce::State state = reference.state();
  Budget budget;
  Outcomes outcomes;
  for (const pddl::Step& step : reference.steps()) {
    Flips flips;
    const std::optional<pddl::Cost> cost = reference.apply(step);
    REQUIRE(world.try_step(step, flips, budget) == cost);
    if (!cost) continue;
    REQUIRE(state_after(world, flips) == reference.state());
    if (!flips.empty()) outcomes[pddl::format_step(world.task(), step)] = {*cost, reference.state()};
    reference.set_state(state);
  }
  return outcomes;
}

bool lists(const LiftedWorld& world, const pddl::Step& step, Flip fact) {
  const auto literals = planner::to_conjunction(world.domain().actions[step.action].precondition).literals;
  return std::ranges::any_of(literals, [&](const pddl::Literal& literal) {
    return literal.positive == fact.becomes_true() &&
           world.atoms().find(literal.atom.predicate,
                              planner::BoundTerms{literal.atom.terms, step.arguments}) == fact.atom();
  });
}

// Returns how many actions use a fact.
size_t check_generate_using(LiftedWorld& world, const std::vector<Move>& all) {
  Budget budget;
  size_t count = 0;
  for (uint32_t atom = 0; atom < world.atom_count(); ++atom) {
    const Flip fact(AtomId{atom}, world.holds(AtomId{atom}));
    if (world.domain().predicates[world.atoms().predicate(fact.atom())].is_static) continue;
    std::set<std::string> expected;
    for (const Move& move : all) {
      if (lists(world, move.step, fact)) expected.insert(pddl::format_step(world.task(), move.step));
    }
    planner::Successors successors;
    world.generate_using({&fact, 1}, successors, budget);
    std::set<std::string> found;
    for (size_t number = 0; number < successors.size(); ++number)
      found.insert(pddl::format_step(world.task(), world.step_of(successors.actions[number])));
    REQUIRE(found == expected);
    count += found.size();
  }
  return count;
}

TEST_CASE("a lifted world agrees with brute force along random walks") {
  size_t successors = 0;
  size_t uses = 0;
  for (uint64_t seed = 0; seed < seed_count(150); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const pddl::Task task = random_task(seed);
    LiftedWorld world(task, false);
    BruteForce reference(task);
    REQUIRE(state_after(world, {}) == reference.state());
    Walk walk(world, random);
    for (int step = 0; step < 5; ++step) {
      const std::vector<Move> moves = moves_of(world);
      const Outcomes expected = checked_outcomes(world, reference);
      REQUIRE(moves.size() == expected.size());
      REQUIRE(outcomes_of(world, moves) == expected);
      REQUIRE(world.is_goal() == reference.is_goal());
      successors += moves.size();
      uses += check_generate_using(world, moves);
      world.apply(walk.next());
      reference.set_state(state_after(world, {}));
    }
  }
  CHECK(std::min(successors, uses) > 1000);
}

TEST_CASE("a lifted world has the optimal cost that brute force finds") {
  for (const SolvedTask& solved : solved_tasks()) {
    CAPTURE(solved.seed);
    LiftedWorld world(solved.task, false);
    REQUIRE(explore(world).optimal_cost == solved.optimal_cost);
  }
}

TEST_CASE("the solved tasks include unsolvable ones and ones that need several steps") {
  const auto& tasks = solved_tasks();
  CHECK(std::ranges::count_if(tasks, [](const SolvedTask& task) { return !task.optimal_cost; }) > 10);
  CHECK(std::ranges::count_if(tasks, [](const SolvedTask& task) { return task.optimal_cost > 2; }) > 40);
}

TEST_CASE("a journal gives the net changes since it was last drained") {
  for (uint64_t seed = 0; seed < seed_count(30); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const pddl::Task task = random_task(seed);
    LiftedWorld world(task);
    LiftedWorld::Journal journal(world);
    Walk walk(world, random);
    for (int drain = 0; drain < 3; ++drain) {
      const BruteForce::State before = state_after(world, {});
      for (int step = 0; step < 5; ++step) world.apply(walk.next());
      Flips flips;
      journal.drain(flips);
      REQUIRE(state_after(world, reversed(flips)) == before);
    }
  }
}

}  // namespace
}  // namespace gander::test
