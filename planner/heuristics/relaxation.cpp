#include "planner/heuristics/relaxation.hpp"

#include <algorithm>
#include <iterator>

#include "planner/ground/facts.hpp"
#include "planner/ground/grouping.hpp"

namespace gander::planner {
namespace {

// Marks the derived atoms that depend on a cycle within their stratum.
std::vector<bool> find_recursive_atoms(const GroundTask& task, const std::vector<uint32_t>& stratum_of) {
  Grouping edges;
  std::vector<uint32_t> waiting(task.atom_count);
  for (const auto& stratum : task.strata) {
    for (const Axiom& axiom : stratum) {
      for (const Fact fact : axiom.body) {
        if (stratum_of[fact.atom()] != stratum_of[axiom.head]) continue;
        edges.add(fact.atom(), axiom.head);
        ++waiting[axiom.head];
      }
    }
  }
  const Jagged<uint32_t> dependents = edges.rows(task.atom_count);
  std::vector<uint32_t> ready;
  for (uint32_t atom = task.basic_atom_count; atom < task.atom_count; ++atom) {
    if (waiting[atom] == 0) ready.push_back(atom);
  }
  for (size_t next = 0; next < ready.size(); ++next) {
    for (const uint32_t dependent : dependents[ready[next]]) {
      if (--waiting[dependent] == 0) ready.push_back(dependent);
    }
  }
  return {waiting.begin(), waiting.end()};
}

// All operators, relevant or not. A fact's proposition is its index, and the others follow.
class Draft {
 public:
  Draft(const GroundTask& task, std::span<const Cost> action_costs)
      : proposition_count(2 * task.atom_count + 1) {
    for (uint32_t action = 0; action < task.action_count(); ++action) {
      if (action_costs[action] != kLeftOut) add_action(task, action, action_costs[action]);
    }
    if (task.atom_count > task.basic_atom_count) add_axioms(task);
  }

  uint32_t proposition_count;
  Jagged<Proposition> preconditions;
  Jagged<Proposition> effects;
  std::vector<Cost> costs;
  std::vector<uint32_t> actions;

 private:
  void need(std::span<const Fact> facts) {
    for (const Fact fact : facts) needed_.push_back(fact.index());
  }
  void give(std::span<const Fact> facts) {
    for (const Fact fact : facts) given_.push_back(fact.index());
  }
  void finish_operator(Cost cost = 0, uint32_t action = kNoAction) {
    preconditions.push_back(needed_);
    effects.push_back(given_);
    costs.push_back(cost);
    actions.push_back(action);
    needed_.clear();
    given_.clear();
  }

  void add_action(const GroundTask& task, uint32_t action, Cost cost) {
    const Proposition applied = proposition_count;
    need(task.preconditions[action]);
    give(task.effects[action]);
    if (!task.conditional_effects[action].empty()) given_.push_back(proposition_count++);
    finish_operator(cost, action);
    for (const ConditionalEffect& effect : task.conditional_effects[action]) {
      needed_.push_back(applied);
      need(effect.condition);
      give(effect.facts);
      finish_operator(0, action);
    }
  }

  void add_axioms(const GroundTask& task) {
    std::vector<uint32_t> stratum_of(task.atom_count, UINT32_MAX);
    for (uint32_t stratum = 0; stratum < task.strata.size(); ++stratum) {
      for (const Axiom& axiom : task.strata[stratum]) stratum_of[axiom.head] = stratum;
    }
    const std::vector<bool> is_recursive = find_recursive_atoms(task, stratum_of);
    Grouping failures;
    for (const auto& stratum : task.strata) {
      for (const Axiom& axiom : stratum) {
        need(axiom.body);
        given_.push_back(Fact(axiom.head, true).index());
        finish_operator();
        const bool may_be_unfounded = std::ranges::any_of(axiom.body, [&](Fact fact) {
          return is_recursive[fact.atom()] && stratum_of[fact.atom()] == stratum_of[axiom.head];
        });
        if (!may_be_unfounded) failures.add(axiom.head, add_failure(axiom));
      }
    }
    const Jagged<Proposition> failures_of = failures.rows(task.atom_count);
    for (uint32_t atom = task.basic_atom_count; atom < task.atom_count; ++atom) {
      needed_.assign(failures_of[atom].begin(), failures_of[atom].end());
      std::ranges::sort(needed_);
      needed_.erase(std::ranges::unique(needed_).begin(), needed_.end());
      given_.push_back(Fact(AtomId{atom}, false).index());
      finish_operator();
    }
  }

  // Returns the proposition that the axiom's body is false.
  Proposition add_failure(const Axiom& axiom) {
    if (axiom.body.size() == 1) return axiom.body[0].reversed().index();
    for (const Fact fact : axiom.body) {
      needed_.push_back(fact.reversed().index());
      given_.push_back(proposition_count);
      finish_operator();
    }
    return proposition_count++;
  }

  std::vector<Proposition> needed_;
  std::vector<Proposition> given_;
};

std::vector<bool> find_relevant_propositions(const Draft& draft, std::span<const Fact> goal) {
  const Jagged<Operator> achievers = transposed(draft.effects, draft.proposition_count);
  std::vector<bool> is_relevant(draft.proposition_count);
  std::vector<bool> is_visited(draft.costs.size());
  std::vector<Proposition> open;
  const auto mark = [&](Proposition proposition) {
    if (!is_relevant[proposition]) open.push_back(proposition);
    is_relevant[proposition] = true;
  };
  for (const Fact fact : goal) mark(fact.index());
  while (!open.empty()) {
    const Proposition proposition = open.back();
    open.pop_back();
    for (const Operator achiever : achievers[proposition]) {
      if (!is_visited[achiever]) std::ranges::for_each(draft.preconditions[achiever], mark);
      is_visited[achiever] = true;
    }
  }
  return is_relevant;
}

Cost median_positive(const std::vector<Cost>& costs) {
  std::vector<Cost> positive;
  std::ranges::copy_if(costs, std::back_inserter(positive), [](Cost cost) { return cost > 0; });
  if (positive.empty()) return 1;
  const auto middle = positive.begin() + std::ssize(positive) / 2;
  std::ranges::nth_element(positive, middle);
  return *middle;
}

}  // namespace

Relaxation::Relaxation(const GroundTask& task, std::span<const Cost> action_costs) {
  const Draft draft(task, action_costs);
  const uint32_t fact_count = 2 * task.atom_count;
  std::vector<bool> is_kept = find_relevant_propositions(draft, task.goal);
  is_kept[fact_count] = true;  // Becomes `always`.

  std::vector<Proposition> renamed(draft.proposition_count);
  uint32_t kept_count = 0;
  for (Proposition old = 0; old < draft.proposition_count; ++old) {
    if (!is_kept[old]) continue;
    renamed[old] = kept_count++;
    if (old < fact_count) facts.push_back(fact_with_index(old));
  }
  for (const Fact fact : task.goal) goal.push_back(renamed[fact.index()]);

  std::vector<Proposition> row;
  for (Operator old = 0; old < draft.costs.size(); ++old) {
    row.clear();
    for (const Proposition effect : draft.effects[old]) {
      if (is_kept[effect]) row.push_back(renamed[effect]);
    }
    if (row.empty()) continue;
    effects.push_back(row);
    row.clear();
    for (const Proposition precondition : draft.preconditions[old]) row.push_back(renamed[precondition]);
    if (row.empty()) row.push_back(always());
    preconditions.push_back(row);
    costs.push_back(draft.costs[old]);
    actions.push_back(draft.actions[old]);
  }
  consumers = transposed(preconditions, kept_count);
  achievers = transposed(effects, kept_count);
  typical_cost = median_positive(costs);
}

}  // namespace gander::planner
