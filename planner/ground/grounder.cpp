#include "planner/ground/grounder.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "planner/ground/reachability.hpp"
#include "planner/ground/relevance.hpp"
#include "planner/state/query.hpp"

namespace gander::planner {
namespace {

using Facts = std::vector<Fact>;

// Sorts the facts and drops repeats. Returns false if two contradict each other.
bool normalise(Facts& facts) {
  std::ranges::sort(facts);
  facts.erase(std::unique(facts.begin(), facts.end()), facts.end());
  return std::ranges::adjacent_find(facts, {}, &Fact::atom) == facts.end();
}

// Each `require` and `forbid` appends the facts that make its condition so, or returns false if none can.
class Grounder {
 public:
  Grounder(const pddl::Task& task, Budget& budget)
      : domain_(*task.domain), database_(task), budget_(budget) {}

  std::optional<GroundTask> run() {
    const size_t initial_count = database_.atoms().size();
    if (!add_reachable_atoms(database_, budget_)) return std::nullopt;
    ids_.assign(database_.atoms().size(), kNoAtom);
    number_atoms(false, initial_count);
    result_.basic_atom_count = result_.atom_count;
    number_atoms(true, 0);
    for (const pddl::Stratum& stratum : domain_.strata) {
      result_.strata.emplace_back();
      for (const pddl::Rule& rule : stratum.rules) ground_rule(rule);
    }
    result_.strata.emplace_back();
    for (uint32_t schema = 0; schema < domain_.actions.size(); ++schema) ground_action(schema);
    enter(database_.task().goal_variables);
    if (!require(to_conjunction(database_.task().goal), result_.goal) || !normalise(result_.goal)) {
      result_.goal = {{AtomId{result_.atom_count++}, true}};
    }
    if (budget_.exhausted()) return std::nullopt;
    return without_irrelevant_parts(result_);
  }

 private:
  void number_atoms(bool derived, size_t initial_count) {
    for (uint32_t number = 0; number < domain_.predicates.size(); ++number) {
      if (domain_.predicates[number].is_static || domain_.predicates[number].derived != derived) continue;
      for (const AtomId atom : database_.atoms().atoms_of(PredicateId{number})) {
        ids_[atom] = AtomId{result_.atom_count++};
        if (atom < initial_count) result_.initial_atoms.push_back(ids_[atom]);
      }
    }
  }

  void enter(std::span<const pddl::Variable> variables) {
    variables_ = variables;
    binding_.resize(variables.size());
    queries_.clear();
  }

  // Visits the values of `outputs` for which the condition might hold in a reachable state.
  void for_each_candidate(const Conjunction& condition, std::span<const uint32_t> outputs,
                          Query::Visit visit) {
    auto query = queries_.find(&condition);
    if (query == queries_.end()) {
      query =
          queries_.try_emplace(&condition, database_, variables_, relaxed(condition, domain_), outputs).first;
    }
    query->second.run(binding_, budget_, visit);
  }

  void ground_rule(const pddl::Rule& rule) {
    enter(rule.variables);
    const uint32_t arity = domain_.predicates[rule.head].arity;
    for (const Conjunction& body : to_alternatives(rule.body)) {
      std::vector<uint32_t> outputs = first_variables(arity);
      outputs.insert(outputs.end(), body.variables.begin(), body.variables.end());
      for_each_candidate(body, outputs, [&] {
        Axiom axiom{ids_[database_.atoms().find(rule.head, Tuple(binding_).first(arity))]};
        if (require(body, axiom.body) && normalise(axiom.body))
          result_.strata.back().push_back(std::move(axiom));
        return true;
      });
    }
  }

  void ground_action(uint32_t schema) {
    const pddl::Action& action = domain_.actions[schema];
    enter(action.variables);
    const Conjunction precondition = to_conjunction(action.precondition);
    std::vector<Conjunction> conditions;
    conditions.reserve(action.effects.size());
    for (const pddl::Effect& effect : action.effects) conditions.push_back(to_conjunction(effect.condition));
    for_each_candidate(precondition, first_variables(action.arity), [&] {
      const std::optional<Cost> cost = database_.cost(action, binding_);
      precondition_.clear();
      if (!cost || !require(precondition, precondition_) || !normalise(precondition_)) return true;
      plain_effects_.clear();
      conditional_effects_.clear();
      for (size_t index = 0; index < conditions.size(); ++index) {
        ground_effect(action.effects[index], conditions[index]);
      }
      add_action(schema, *cost);
      return true;
    });
  }

  void ground_effect(const pddl::Effect& effect, const Conjunction& condition) {
    for_each_candidate(condition, effect.variables, [&] {
      ConditionalEffect ground;
      if (!require(condition, ground.condition) || !normalise(ground.condition)) return true;
      if (std::ranges::any_of(ground.condition, [&](Fact fact) { return is_required(fact.reversed()); })) {
        return true;
      }
      std::erase_if(ground.condition, [&](Fact fact) { return is_required(fact); });
      Facts& facts = ground.condition.empty() ? plain_effects_ : ground.facts;
      for (const auto& [atom, positive] : effect.literals) {
        budget_.spend(6);
        if (const AtomId found = database_.find(atom, binding_); found != kNoAtom) {
          facts.emplace_back(ids_[found], positive);
        }
      }
      normalise(ground.facts);
      if (!ground.facts.empty()) conditional_effects_.push_back(std::move(ground));
      return true;
    });
  }

  bool is_required(Fact fact) const { return std::ranges::binary_search(precondition_, fact); }

  void add_action(uint32_t schema, Cost cost) {
    normalise(plain_effects_);
    kept_effects_.clear();
    for (const Fact fact : plain_effects_) {
      const bool is_beaten =
          !fact.becomes_true() && std::ranges::binary_search(plain_effects_, fact.reversed());
      // Adding a required atom still matters if it beats a conditional delete.
      const bool is_idle = is_required(fact) && conditional_effects_.empty();
      if (!is_beaten && !is_idle) kept_effects_.push_back(fact);
    }
    step_.assign(1, schema);
    step_.insert(step_.end(), binding_.begin(), binding_.begin() + domain_.actions[schema].arity);
    result_.preconditions.push_back(precondition_);
    result_.effects.push_back(kept_effects_);
    result_.conditional_effects.push_back(conditional_effects_);
    result_.costs.push_back(cost);
    result_.steps.push_back(step_);
    budget_.spend(30);
  }

  bool require(const pddl::Atom& atom, bool value, Facts& out) {
    budget_.spend(3);
    const AtomId found = database_.find(atom, binding_);
    if (found == kNoAtom || ids_[found] == kNoAtom) return (found != kNoAtom) == value;
    out.emplace_back(ids_[found], value);
    return true;
  }

  bool holds(const Equality& equality) const {
    return (value_of(equality.left, binding_) == value_of(equality.right, binding_)) == equality.positive;
  }

  bool require(const Conjunction& conjunction, Facts& out) {
    return std::ranges::all_of(conjunction.equalities, [&](const Equality& part) { return holds(part); }) &&
           std::ranges::all_of(conjunction.literals,
                               [&](const auto& part) { return require(part.atom, part.positive, out); }) &&
           std::ranges::all_of(conjunction.nested, [&](const auto& part) {
             return require(part.alternatives, part.positive, out);
           });
  }

  // The conjunction is a candidate, so its equalities hold.
  bool forbid(const Conjunction& conjunction, Facts& out) {
    std::vector<Facts> options;
    for (const auto& [atom, positive] : conjunction.literals) {
      if (!require(atom, !positive, options.emplace_back())) options.pop_back();
    }
    for (const auto& [alternatives, positive] : conjunction.nested) {
      if (!require(alternatives, !positive, options.emplace_back())) options.pop_back();
    }
    return require_one_of(std::move(options), out);
  }

  bool require(const std::vector<Conjunction>& alternatives, bool some, Facts& out) {
    std::vector<Facts> options;
    bool all_forbidden = true;
    for (const Conjunction& alternative : alternatives) {
      for_each_candidate(alternative, alternative.variables, [&] {
        if (!some) return all_forbidden = all_forbidden && forbid(alternative, out);
        if (!require(alternative, options.emplace_back())) options.pop_back();
        return true;
      });
    }
    return some ? require_one_of(std::move(options), out) : all_forbidden;
  }

  bool require_one_of(std::vector<Facts> options, Facts& out) {
    budget_.spend(10 * options.size());
    std::vector<Facts> possible;
    for (Facts& option : options) {
      if (option.empty()) return true;
      if (normalise(option)) possible.push_back(std::move(option));
    }
    std::ranges::sort(possible);
    possible.erase(std::unique(possible.begin(), possible.end()), possible.end());
    if (possible.empty()) return false;
    if (possible.size() == 1) {
      out.insert(out.end(), possible[0].begin(), possible[0].end());
      return true;
    }
    const auto [entry, is_new] = disjunctions_.try_emplace(std::move(possible), AtomId{result_.atom_count});
    if (is_new) {
      ++result_.atom_count;
      for (const Facts& body : entry->first) result_.strata.back().push_back({entry->second, body});
    }
    out.emplace_back(entry->second, true);
    return true;
  }

  const pddl::Domain& domain_;
  Database database_;
  Budget& budget_;
  GroundTask result_;
  std::vector<AtomId> ids_;  // By the database's atoms. Static ones have none.
  std::map<std::vector<Facts>, AtomId> disjunctions_;

  // The action, rule or goal at hand.
  std::span<const pddl::Variable> variables_;
  Binding binding_;
  std::unordered_map<const Conjunction*, Query> queries_;
  Facts precondition_;
  Facts plain_effects_;
  Facts kept_effects_;
  std::vector<ConditionalEffect> conditional_effects_;
  std::vector<uint32_t> step_;
};

}  // namespace

std::optional<GroundTask> ground(const pddl::Task& task, Budget& budget) {
  return Grounder(task, budget).run();
}

}  // namespace gander::planner
