#include "planner/ground/relevance.hpp"

#include <algorithm>

namespace gander::planner {
namespace {

// Works back from the goal. A fact is wanted if something relevant needs it, and an action is relevant if it
// can make a wanted fact true. Both values of an atom matter where effects or axioms depend on it.
class Relevance {
 public:
  explicit Relevance(const GroundTask& task)
      : task_(task), wanted_(2 * task.atom_count), is_relevant_(task.action_count()) {
    std::vector<std::vector<uint32_t>> achievers(wanted_.size());
    std::vector<std::vector<const std::vector<Fact>*>> conditions(task.atom_count);
    for (uint32_t action = 0; action < task.action_count(); ++action) {
      for (const Fact fact : task.effects[action]) achievers[fact.index()].push_back(action);
      for (const ConditionalEffect& effect : task.conditional_effects[action]) {
        for (const Fact fact : effect.facts) {
          achievers[fact.index()].push_back(action);
          conditions[fact.atom()].push_back(&effect.condition);
        }
      }
    }
    for (const auto& stratum : task.strata) {
      for (const Axiom& axiom : stratum) conditions[axiom.head].push_back(&axiom.body);
    }
    for (const Fact fact : task.goal) want(fact);
    while (!open_.empty()) {
      const Fact fact = open_.back();
      open_.pop_back();
      for (const uint32_t action : achievers[fact.index()]) {
        if (is_relevant_[action]) continue;
        is_relevant_[action] = true;
        for (const Fact needed : task.preconditions[action]) want(needed);
      }
      for (const std::vector<Fact>* condition : conditions[fact.atom()]) {
        for (const Fact needed : *condition) {
          want(needed);
          want(needed.reversed());
        }
      }
    }
  }

  GroundTask pruned() {
    GroundTask result;
    ids_.assign(task_.atom_count, kNoAtom);
    for (uint32_t atom = 0; atom < task_.atom_count; ++atom) {
      if (wanted_[2 * atom] || wanted_[2 * atom + 1]) ids_[atom] = AtomId{result.atom_count++};
      if (atom < task_.basic_atom_count) result.basic_atom_count = result.atom_count;
    }
    for (const AtomId atom : task_.initial_atoms) {
      if (ids_[atom] != kNoAtom) result.initial_atoms.push_back(ids_[atom]);
    }
    std::vector<ConditionalEffect> effects;
    for (uint32_t action = 0; action < task_.action_count(); ++action) {
      if (!is_relevant_[action]) continue;
      effects.clear();
      for (const ConditionalEffect& effect : task_.conditional_effects[action]) {
        if (!renamed(effect.facts).empty())
          effects.push_back({renamed(effect.condition), renamed(effect.facts)});
      }
      result.preconditions.push_back(renamed(task_.preconditions[action]));
      result.effects.push_back(renamed(task_.effects[action]));
      result.conditional_effects.push_back(effects);
      result.costs.push_back(task_.costs[action]);
      result.steps.push_back(task_.steps[action]);
    }
    for (const auto& stratum : task_.strata) {
      std::vector<Axiom> kept;
      for (const Axiom& axiom : stratum) {
        if (ids_[axiom.head] != kNoAtom) kept.push_back({ids_[axiom.head], renamed(axiom.body)});
      }
      if (!kept.empty()) result.strata.push_back(std::move(kept));
    }
    result.goal = renamed(task_.goal);
    return result;
  }

 private:
  void want(Fact fact) {
    if (!wanted_[fact.index()]) open_.push_back(fact);
    wanted_[fact.index()] = true;
  }

  // Valid until the next call.
  const std::vector<Fact>& renamed(std::span<const Fact> facts) {
    renamed_.clear();
    for (const Fact fact : facts) {
      if (ids_[fact.atom()] != kNoAtom) renamed_.emplace_back(ids_[fact.atom()], fact.becomes_true());
    }
    return renamed_;
  }

  const GroundTask& task_;
  std::vector<bool> wanted_;
  std::vector<bool> is_relevant_;
  std::vector<Fact> open_;
  std::vector<AtomId> ids_;
  std::vector<Fact> renamed_;
};

}  // namespace

GroundTask without_irrelevant_parts(const GroundTask& task) {
  return Relevance(task).pruned();
}

}  // namespace gander::planner
