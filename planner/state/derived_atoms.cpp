#include "planner/state/derived_atoms.hpp"

#include <algorithm>

namespace gander::planner {

DerivedAtoms::DerivedAtoms(Database& database) : database_(database) {
  for (const pddl::Stratum& source : database.domain().strata) {
    Stratum& stratum = strata_.emplace_back(
        Stratum{Datalog(database), {}, std::vector<bool>(database.domain().predicates.size())});
    for (const pddl::Rule& rule : source.rules) {
      if (std::ranges::count(stratum.heads, rule.head) == 0) stratum.heads.push_back(rule.head);
      for (Conjunction& body : multiplied_out(to_alternatives(rule.body))) {
        for_each_literal(body, [&](const pddl::Literal& used) { stratum.reads[used.atom.predicate] = true; });
        stratum.rules.add_rule(rule, std::move(body));
      }
    }
    Budget unlimited;
    stratum.rules.saturate(after_, unlimited);
  }
}

void DerivedAtoms::extend(std::vector<Flip>& flips, Budget& budget) {
  if (strata_.empty()) return;
  for (const Flip flip : flips) database_.apply(flip);
  for (Stratum& stratum : strata_) {
    const auto is_read = [&](Flip flip) { return stratum.reads[database_.atoms().predicate(flip.atom())]; };
    if (std::ranges::any_of(flips, is_read)) rederive(stratum, flips, budget);
  }
  for (const Flip flip : flips) database_.apply(flip.reversed());
}

void DerivedAtoms::rederive(Stratum& stratum, std::vector<Flip>& flips, Budget& budget) {
  before_.clear();
  after_.clear();
  for (const PredicateId head : stratum.heads) {
    for (const AtomId atom : database_.atoms().atoms_of(head)) {
      if (!database_.holds(atom)) continue;
      before_.push_back(atom);
      database_.apply({atom, false});
    }
  }
  Budget unlimited;
  stratum.rules.saturate(after_, unlimited);
  budget.spend(unlimited.spent() + 3 * before_.size());
  std::ranges::sort(before_);
  for (const AtomId atom : before_) {
    if (!database_.holds(atom)) flips.emplace_back(atom, false);
  }
  for (const AtomId atom : after_) {
    if (!std::ranges::binary_search(before_, atom)) flips.emplace_back(atom, true);
  }
}

}  // namespace gander::planner
