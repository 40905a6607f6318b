#include "planner/state/goal.hpp"

#include <algorithm>

namespace gander::planner {

Goal::Goal(Database& database) : binding_(database.task().goal_variables.size()) {
  Conjunction rest = to_conjunction(database.task().goal);
  for (const pddl::Literal& literal : rest.literals) {
    require(database.intern(literal.atom, binding_), literal.positive);
  }
  rest.literals.clear();
  for_each_term(rest, [&](pddl::Term term) {
    if (!term.is_variable) named_objects_.push_back(ObjectId{term.index});
  });
  for (Disjunction& disjunction : rest.nested) {
    if (disjunction.positive) continue;
    std::erase_if(disjunction.alternatives, [&](const auto& part) { return require_all(database, part); });
  }
  remainder_.emplace(database, database.task().goal_variables, rest, std::span<const uint32_t>());
}

bool Goal::remainder_holds() {
  Budget unlimited;
  return !is_contradictory_ && remainder_->holds(binding_, unlimited);
}

void Goal::require(AtomId atom, bool value) {
  if (literal_of(atom) != kNone) {
    is_contradictory_ |= literals_[literal_of(atom)].becomes_true() != value;
    return;
  }
  if (atom >= literal_of_.size()) literal_of_.resize(atom + 1, kNone);
  literal_of_[atom] = literals_.size();
  literals_.emplace_back(atom, value);
}

// A counterexample with one changing literal is ruled out by that literal's opposite, wherever the rest
// holds.
bool Goal::require_all(Database& database, const Conjunction& counterexample) {
  const auto changes = [&](const pddl::Literal& literal) {
    return !database.domain().predicates[literal.atom.predicate].is_static;
  };
  if (!counterexample.nested.empty() || std::ranges::count_if(counterexample.literals, changes) != 1)
    return false;
  const pddl::Literal& literal = *std::ranges::find_if(counterexample.literals, changes);
  Conjunction fixed = counterexample;
  std::erase_if(fixed.literals, changes);
  Budget unlimited;
  Query(database, database.task().goal_variables, fixed, fixed.variables).for_each(binding_, unlimited, [&] {
    require(database.intern(literal.atom, binding_), !literal.positive);
  });
  return true;
}

}  // namespace gander::planner
