#include "planner/state/datalog.hpp"

#include <algorithm>

namespace gander::planner {

Datalog::Datalog(Database& database)
    : database_(database),
      triggers_(database.domain().predicates.size()),
      is_nested_(database.domain().predicates.size()) {}

void Datalog::add_rule(std::span<const pddl::Variable> variables, const pddl::Atom& head, Conjunction body) {
  for (size_t literal = 0; literal < body.literals.size(); ++literal) {
    if (!body.literals[literal].positive) continue;
    triggers_[body.literals[literal].atom.predicate].push_back({rules_.size(), literal});
  }
  for_each_literal({.nested = body.nested},
                   [&](const pddl::Literal& literal) { is_nested_[literal.atom.predicate] = true; });
  // Joins can then give up as soon as they see that the head is known.
  body.literals.push_back({head, false});
  binding_.resize(std::max(binding_.size(), variables.size()));
  rules_.push_back({variables, head, std::move(body)});
}

void Datalog::add_rule(const pddl::Rule& rule, Conjunction body) {
  pddl::Atom head{rule.head};
  for (const uint32_t variable : first_variables(database_.domain().predicates[rule.head].arity)) {
    head.terms.push_back({true, variable});
  }
  add_rule(rule.variables, head, std::move(body));
}

bool Datalog::saturate(std::vector<AtomId>& added, Budget& budget) {
  for (bool again = true; again;) {
    const size_t first = added.size();
    for (Rule& rule : rules_) {
      if (!rule.query) rule.query.emplace(database_, rule.variables, rule.body, variables_of(rule.head));
      if (!fire(rule, *rule.query, std::nullopt, added, budget)) return false;
    }
    if (!propagate(first, added, budget)) return false;
    again = std::any_of(added.begin() + first, added.end(),
                        [&](AtomId atom) { return is_nested_[database_.atoms().predicate(atom)]; });
  }
  return true;
}

bool Datalog::propagate(size_t first, std::vector<AtomId>& added, Budget& budget) {
  const AtomTable& atoms = database_.atoms();
  for (size_t next = first; next < added.size(); ++next) {
    for (Trigger& trigger : triggers_[atoms.predicate(added[next])]) {
      const Rule& rule = rules_[trigger.rule];
      // The best order of a join changes as the relations grow.
      if (!trigger.query || added.size() > 8 * trigger.planned_at + 1000) {
        trigger.query.emplace(database_, rule.variables, rule.body, variables_of(rule.head),
                              &rule.body.literals[trigger.literal].atom);
        trigger.planned_at = added.size();
        budget.spend(100 * rule.body.literals.size());
      }
      if (!fire(rule, *trigger.query, atoms.arguments(added[next]), added, budget)) return false;
    }
  }
  return true;
}

bool Datalog::fire(const Rule& rule, const Query& query, std::optional<Tuple> seed,
                   std::vector<AtomId>& added, Budget& budget) {
  found_.clear();
  const auto collect = [&] {
    found_.push_back(database_.intern(rule.head, binding_));
    budget.spend(4);
    return true;
  };
  if (!(seed ? query.run_from(*seed, binding_, budget, collect) : query.run(binding_, budget, collect))) {
    return false;
  }
  for (const AtomId atom : found_) {
    if (database_.holds(atom)) continue;
    database_.apply({atom, true});
    added.push_back(atom);
  }
  return !budget.exhausted();
}

}  // namespace gander::planner
