#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "base/random.hpp"
#include "planner/ground/facts.hpp"
#include "planner/ground/ground_task.hpp"

// Small random ground tasks, and their semantics written as plainly as possible.
namespace gander::test {

using planner::AtomId;
using planner::Cost;
using planner::Fact;
using planner::GroundTask;
using State = std::vector<uint8_t>;

// Facts about distinct atoms below `atom_count`. Only those below `negatable_count` may be negative.
inline std::vector<Fact> random_facts(Random& random, int count, uint32_t atom_count,
                                      uint32_t negatable_count) {
  std::map<uint32_t, bool> values;
  for (int drawn = 0; drawn < count; ++drawn) {
    const uint32_t atom = random.below(atom_count);
    values[atom] = atom >= negatable_count || random.chance(0.65);
  }
  std::vector<Fact> facts;
  facts.reserve(values.size());
  for (const auto& [atom, value] : values) facts.emplace_back(AtomId{atom}, value);
  random.shuffle(facts);
  return facts;
}

inline void add_random_axioms(GroundTask& task, Random& random) {
  task.strata.resize(random.between(1, 3));
  for (auto& stratum : task.strata) {
    const uint32_t first = task.atom_count;
    task.atom_count += random.between(1, 3);
    for (int left = random.between(1, 6); left > 0; --left) {
      const AtomId head{first + random.below(task.atom_count - first)};
      stratum.push_back({head, random_facts(random, random.between(1, 2), task.atom_count, first)});
    }
  }
}

// Seeds take turns between tasks with and without conditional effects and axioms, and between kinds of costs.
inline GroundTask random_ground_task(uint64_t seed) {
  Random random(seed);
  GroundTask task;
  const uint32_t basic = random.between(4, 8);
  task.basic_atom_count = task.atom_count = basic;
  for (uint32_t atom = 0; atom < basic; ++atom) {
    if (random.chance(0.3)) task.initial_atoms.push_back(AtomId{atom});
  }
  if (seed % 2 == 1) add_random_axioms(task, random);
  const auto condition = [&](int least, int most) {
    return random_facts(random, random.between(least, most), task.atom_count, task.atom_count);
  };
  const auto effect = [&] { return random_facts(random, random.between(1, 3), basic, basic); };
  const std::vector<std::vector<Cost>> cost_kinds{{1}, {0, 1, 2, 5}, {0, 700, 1500, pddl::kMaxActionCost}};
  for (uint32_t action = 0, count = random.between(6, 20); action < count; ++action) {
    task.preconditions.push_back(condition(action == 0 ? 0 : 1, 3));
    task.effects.push_back(effect());
    std::vector<planner::ConditionalEffect> conditional(seed % 4 >= 2 ? random.below(3) : 0);
    for (auto& entry : conditional) entry = {condition(1, 2), effect()};
    task.conditional_effects.push_back(conditional);
    task.costs.push_back(random.pick(cost_kinds[seed % 3]));
    task.steps.push_back({&action, 1});
  }
  task.goal = condition(2, 4);
  return task;
}

inline State with_derived_atoms(const GroundTask& task, State state) {
  std::fill(state.begin() + task.basic_atom_count, state.end(), 0);
  for (const auto& stratum : task.strata) {
    for (size_t round = 0; round < stratum.size(); ++round) {
      for (const auto& [head, body] : stratum) state[head] |= planner::all_hold_in(state, body);
    }
  }
  return state;
}

inline State initial_state(const GroundTask& task) {
  State state(task.atom_count);
  for (const AtomId atom : task.initial_atoms) state[atom] = 1;
  return with_derived_atoms(task, state);
}

inline std::optional<State> successor(const GroundTask& task, const State& state, size_t action) {
  if (!planner::all_hold_in(state, task.preconditions[action])) return std::nullopt;
  std::vector<Fact> caused(task.effects[action].begin(), task.effects[action].end());
  for (const auto& [condition, facts] : task.conditional_effects[action]) {
    if (planner::all_hold_in(state, condition)) caused.insert(caused.end(), facts.begin(), facts.end());
  }
  State next = state;
  for (const Fact fact : caused) next[fact.atom()] = 0;
  for (const Fact fact : caused) next[fact.atom()] |= fact.becomes_true();
  return with_derived_atoms(task, next);
}

// The cost of the cheapest way to each state that can be reached.
inline std::map<State, Cost> reachable_states(const GroundTask& task, const State& start) {
  std::map<State, Cost> costs;
  std::set<std::pair<Cost, State>> open{{0, start}};
  while (!open.empty()) {
    const auto [cost, state] = open.extract(open.begin()).value();
    if (!costs.emplace(state, cost).second) continue;
    for (size_t action = 0; action < task.action_count(); ++action) {
      if (const auto next = successor(task, state, action)) open.emplace(cost + task.costs[action], *next);
    }
  }
  return costs;
}

inline std::optional<Cost> optimal_cost(const GroundTask& task, const State& start) {
  std::optional<Cost> best;
  for (const auto& [state, cost] : reachable_states(task, start)) {
    if (planner::all_hold_in(state, task.goal)) best = std::min(best.value_or(cost), cost);
  }
  return best;
}

// Nothing, if the plan is not valid.
inline std::optional<Cost> plan_cost(const GroundTask& task, const pddl::Plan& plan) {
  std::optional<State> state = initial_state(task);
  Cost cost = 0;
  for (const pddl::Step& step : plan) {
    state = successor(task, *state, step.action);
    if (!state) return std::nullopt;
    cost += task.costs[step.action];
  }
  return planner::all_hold_in(*state, task.goal) ? std::optional(cost) : std::nullopt;
}

inline State state_of(const planner::World& world) {
  return {world.truth().begin(), world.truth().end()};
}

inline void move_world(planner::World& world, const State& state) {
  std::vector<planner::Flip> flips;
  for (uint32_t atom = 0; atom < state.size(); ++atom) {
    if (world.truth()[atom] != state[atom]) flips.emplace_back(AtomId{atom}, state[atom] != 0);
  }
  world.apply(flips);
}

}  // namespace gander::test
