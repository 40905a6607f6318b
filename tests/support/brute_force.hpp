#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "pddl/plan.hpp"
#include "tests/support/random_task.hpp"

namespace gander::test {

// The semantics of PDDL, written as plainly as possible.
class BruteForce {
 public:
  using Fact = std::pair<uint32_t, std::vector<pddl::ObjectId>>;
  using State = std::set<Fact>;  // With static and derived atoms.

  explicit BruteForce(const pddl::Task& task);

  const State& state() const { return state_; }
  void set_state(const State& state) { state_ = state; }

  // Every step whose arguments have the right types.
  const std::vector<pddl::Step>& steps() const { return steps_; }
  // Takes the step and returns its cost, if it applies.
  std::optional<pddl::Cost> apply(const pddl::Step& step);
  bool is_goal();

  // A goal that holds in the present state and in no other.
  pddl::Formula describe_state();

  // The cost of the cheapest way to each state that can be reached. Nothing, if there are too many.
  std::optional<std::map<State, pddl::Cost>> reachable_states(size_t limit);

 private:
  void enter(const std::vector<pddl::Variable>& variables, std::vector<pddl::ObjectId> arguments);
  std::vector<pddl::ObjectId> ground(const std::vector<pddl::Term>& terms) const;
  void for_all(std::span<const uint32_t> variables, const std::function<void()>& visit);
  void for_all_tuples(uint32_t arity, const std::function<void(const std::vector<pddl::ObjectId>&)>& visit);
  bool holds(const pddl::Formula& formula);
  std::optional<pddl::Cost> cost_of(const pddl::Action& action) const;
  void derive();

  const pddl::Task& task_;
  State state_;
  std::vector<pddl::Step> steps_;
  std::map<State, State> derivations_;
  std::map<std::vector<pddl::TypeId>, std::vector<pddl::ObjectId>> ranges_;
  std::span<const pddl::Variable> variables_;
  std::vector<pddl::ObjectId> bindings_;
};

struct SolvedTask {
  uint64_t seed = 0;
  TaskText text;
  pddl::Task task;
  std::optional<pddl::Cost> optimal_cost;  // Nothing, if it has no plan.
};

// Random tasks of all shapes with few states. Most have a plan, and one as dear as could be found.
// The last ones have four to seven objects that are alike.
const std::vector<SolvedTask>& solved_tasks();

// How many seeds a property is to try. GANDER_SEED_FACTOR multiplies the usual number, for a longer hunt.
uint64_t seed_count(uint64_t usual);

}  // namespace gander::test
