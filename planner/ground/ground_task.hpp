#pragma once

#include <cstdint>
#include <vector>

#include "base/jagged.hpp"
#include "planner/state/world.hpp"

namespace gander::planner {

// An atom with the truth value that a condition needs or an effect gives.
using Fact = Flip;

struct ConditionalEffect {
  std::vector<Fact> condition;
  std::vector<Fact> facts;
};

struct Axiom {
  AtomId head{};
  std::vector<Fact> body;
};

// A task without variables or static atoms. Every condition is a conjunction without repeats: each
// disjunction has become a derived atom of its own, which conditions use only positively.
// Adding beats deleting, and an action's plain effects never both add and delete an atom.
struct GroundTask {
  uint32_t basic_atom_count = 0;  // Basic atoms come first, derived ones after.
  uint32_t atom_count = 0;
  std::vector<AtomId> initial_atoms;  // The true basic ones.

  // By action.
  Jagged<Fact> preconditions;
  Jagged<Fact> effects;
  Jagged<ConditionalEffect> conditional_effects;
  std::vector<Cost> costs;
  Jagged<uint32_t> steps;  // The schema, then its arguments.

  // A body negates derived atoms of earlier strata only.
  std::vector<std::vector<Axiom>> strata;

  // A goal that can never hold is a derived atom without axioms.
  std::vector<Fact> goal;

  size_t action_count() const { return costs.size(); }
};

}  // namespace gander::planner
