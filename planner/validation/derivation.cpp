#include "planner/validation/derivation.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <set>

#include "planner/validation/evaluator.hpp"
#include "planner/validation/query.hpp"

namespace gander::planner::validation {
namespace {

using pddl::Formula;
using pddl::PredicateId;

void collect_predicates(const Formula& whole, std::set<PredicateId>& predicates) {
  for_each_subformula(whole, [&](const Formula& formula) {
    if (formula.kind == Formula::Kind::atom) predicates.insert(formula.atom.predicate);
  });
}

}  // namespace

// Derives one stratum in rounds. After the first, a clause starts from the atoms that the round before found.
class Derivation::Layer {
 public:
  Layer(Database& database, const pddl::Stratum& stratum) : database_(database), stratum_(stratum) {
    for (const pddl::Rule& rule : stratum.rules) {
      heads_[rule.head].found.arity = database.task().domain->predicates[rule.head].arity;
      collect_predicates(rule.body, inputs_);
    }
  }

  const std::set<PredicateId>& inputs() const { return inputs_; }
  bool derives_any(const std::set<PredicateId>& predicates) const {
    return std::ranges::any_of(heads_, [&](const auto& head) { return predicates.contains(head.first); });
  }

  void update() {
    const auto has_changed = [&](PredicateId input) { return database_.changed_at(input) > *derived_at_; };
    if (derived_at_ && std::ranges::none_of(inputs_, has_changed)) return;
    if (!derived_at_) {
      for (const pddl::Rule& rule : stratum_.rules) prepare(rule);
    }
    for (const auto& [predicate, head] : heads_) {
      database_[predicate].clear();
      database_.note_change(predicate);
    }
    derived_at_ = database_.now();
    for (const Job& job : jobs_) {
      if (!job.trigger) run(job);
    }
    while (commit() && stratum_.recursive) {
      for (const Job& job : jobs_) {
        if (job.trigger || job.every_round) run(job);
      }
    }
  }

 private:
  struct Head {
    pddl::Tuples found;    // In this round. They wait, since queries are walking the relation.
    size_t first_new = 0;  // Where the last round's atoms start in the relation.
  };

  struct Job {
    size_t rule = 0;
    Query query;
    std::optional<PredicateId> trigger;  // The predicate whose new atoms the first loop tries.
    bool every_round = false;
  };

  bool is_recursive(Conjunct part) const {
    std::set<PredicateId> used;
    collect_predicates(*part.formula, used);
    return derives_any(used);
  }

  void prepare(const pddl::Rule& rule) {
    const size_t index = evaluators_.size();
    evaluators_.emplace_back(database_, rule.variables);
    std::vector<uint32_t> asked(heads_[rule.head].found.arity);
    std::iota(asked.begin(), asked.end(), 0);
    for (const Clause& clause : split_into_clauses({&rule.body, true}, asked)) {
      std::vector<Conjunct> recursive = clause.conjuncts;
      std::erase_if(recursive, [&](Conjunct part) { return !is_recursive(part); });
      // A new atom cannot drive a clause that uses it under `forall`, for one.
      const bool every_round = !std::ranges::all_of(recursive, &Conjunct::is_positive_atom);
      if (recursive.empty() || every_round) {
        jobs_.push_back({index, plan_query(clause, asked.size(), database_), std::nullopt, every_round});
        continue;
      }
      for (const Conjunct part : recursive) {
        jobs_.push_back(
            {index, plan_query(clause, asked.size(), database_, part.formula), part.formula->atom.predicate});
      }
    }
  }

  void run(const Job& job) {
    Evaluator& evaluator = evaluators_[job.rule];
    const PredicateId predicate = stratum_.rules[job.rule].head;
    const Relation& known = database_[predicate];
    pddl::Tuples& found = heads_[predicate].found;
    const auto record = [&] {
      const Tuple atom = evaluator.bindings().first(found.arity);
      if (!known.contains(atom)) found.push_back(atom);
      return false;
    };
    std::optional<Rows> new_rows;
    if (job.trigger) new_rows = database_[*job.trigger].all_rows().subspan(heads_[*job.trigger].first_new);
    evaluator.run(job.query, record, new_rows);
  }

  // Returns whether the round found anything.
  bool commit() {
    bool grew = false;
    for (auto& [predicate, head] : heads_) {
      Relation& relation = database_[predicate];
      head.first_new = relation.size();
      for (size_t row = 0; row < head.found.count; ++row) grew |= relation.insert(head.found[row]);
      head.found.objects.clear();
      head.found.count = 0;
    }
    return grew;
  }

  Database& database_;
  const pddl::Stratum& stratum_;
  std::map<PredicateId, Head> heads_;
  std::set<PredicateId> inputs_;
  std::vector<Evaluator> evaluators_;  // By rule.
  std::vector<Job> jobs_;
  std::optional<uint64_t> derived_at_;
};

Derivation::Derivation(Database& database) {
  for (const pddl::Stratum& stratum : database.task().domain->strata) layers_.emplace_back(database, stratum);
}

Derivation::~Derivation() = default;

std::vector<uint32_t> Derivation::strata_for(std::span<const Formula* const> formulas) const {
  if (layers_.empty()) return {};
  std::set<PredicateId> needed;
  for (const Formula* formula : formulas) collect_predicates(*formula, needed);
  std::vector<uint32_t> strata;
  for (uint32_t stratum = layers_.size(); stratum-- > 0;) {
    if (!layers_[stratum].derives_any(needed)) continue;
    strata.push_back(stratum);
    needed.insert(layers_[stratum].inputs().begin(), layers_[stratum].inputs().end());
  }
  std::ranges::reverse(strata);
  return strata;
}

void Derivation::update(std::span<const uint32_t> strata) {
  for (const uint32_t stratum : strata) layers_[stratum].update();
}

}  // namespace gander::planner::validation
