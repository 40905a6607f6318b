#include "planner/ground/reachability.hpp"

#include "planner/state/datalog.hpp"

namespace gander::planner {

bool add_reachable_atoms(Database& database, Budget& budget) {
  const pddl::Domain& domain = database.domain();
  Datalog rules(database);
  for (const pddl::Action& action : domain.actions) {
    Conjunction precondition = relaxed(to_conjunction(action.precondition), domain);
    precondition.variables = first_variables(action.arity);
    for (const pddl::Effect& effect : action.effects) {
      Conjunction body = relaxed(to_conjunction(effect.condition), domain);
      body.variables = effect.variables;
      body.append(precondition);
      for (const pddl::Literal& literal : effect.literals) {
        if (literal.positive) rules.add_rule(action.variables, literal.atom, body);
      }
    }
  }
  for (const pddl::Stratum& stratum : domain.strata) {
    for (const pddl::Rule& rule : stratum.rules) {
      for (const Conjunction& body : to_alternatives(rule.body)) rules.add_rule(rule, relaxed(body, domain));
    }
  }
  std::vector<AtomId> added;
  return rules.saturate(added, budget);
}

}  // namespace gander::planner
