#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/jagged.hpp"
#include "planner/ground/ground_task.hpp"

namespace gander::planner {

using Proposition = uint32_t;
using Operator = uint32_t;
inline constexpr Operator kNoOperator = UINT32_MAX;
inline constexpr uint32_t kNoAction = UINT32_MAX;

// The cost of an action that a relaxation should leave out.
inline constexpr Cost kLeftOut = -1;

// A ground task without deletes, cut down to what can help towards the goal. Whatever a plan makes true, the
// plan's operators and the free ones make true here, so costs here are lower bounds and dead ends are real.
//
// - An atom's being false is a proposition of its own, which deleting the atom achieves.
// - An action achieves the proposition that it was applied. Each of its conditional effects is a free
//   operator that needs this and the condition.
// - Axioms are free operators. A derived atom is false once each of its axioms has a false fact in its body;
//   an axiom that leans on a recursion within its stratum may fail at any time.
struct Relaxation {
  Relaxation(const GroundTask& task, std::span<const Cost> action_costs);

  size_t operator_count() const { return costs.size(); }
  size_t proposition_count() const { return consumers.size(); }
  bool is_fact(Proposition proposition) const { return proposition < facts.size(); }

  // True in every state, and the precondition of operators that have no other.
  Proposition always() const { return facts.size(); }

  std::vector<Fact> facts;  // What the first propositions stand for.
  std::vector<Proposition> goal;

  // By operator.
  Jagged<Proposition> preconditions;
  Jagged<Proposition> effects;
  std::vector<Cost> costs;
  std::vector<uint32_t> actions;  // kNoAction for those that come from axioms.

  // By proposition.
  Jagged<Operator> consumers;
  Jagged<Operator> achievers;

  Cost typical_cost = 1;  // The median of the positive costs.
};

}  // namespace gander::planner
