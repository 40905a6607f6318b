#include "planner/validation/query.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <set>

namespace gander::planner::validation {
namespace {

using pddl::Formula;
using Kind = Formula::Kind;

constexpr size_t kMaxClauses = 32;

bool has_positive_atom(Conjunct part) {
  const bool truth = part.truth != (part.formula->kind == Kind::negation);
  return part.is_positive_atom() || std::ranges::any_of(part.formula->children, [&](const Formula& child) {
           return has_positive_atom({&child, truth});
         });
}

// Adds `part` to every clause. Multiplying out a disjunction may make up to `limit` clauses.
void conjoin(Conjunct part, size_t limit, std::vector<Clause>& clauses) {
  const auto& [kind, atom, variables, children] = *part.formula;
  if (kind == Kind::negation) {
    conjoin({&children.front(), !part.truth}, limit, clauses);
  } else if (kind == (part.truth ? Kind::conjunction : Kind::disjunction) ||
             kind == (part.truth ? Kind::exists : Kind::forall)) {
    for (Clause& clause : clauses) {
      clause.variables.insert(clause.variables.end(), variables.begin(), variables.end());
    }
    for (const Formula& child : children) conjoin({&child, part.truth}, limit, clauses);
  } else if (kind == (part.truth ? Kind::disjunction : Kind::conjunction) &&
             clauses.size() * children.size() <= limit && has_positive_atom(part)) {
    std::vector<Clause> product;
    for (const Formula& child : children) {
      std::vector<Clause> branch = clauses;
      conjoin({&child, part.truth}, limit / children.size(), branch);
      std::ranges::move(branch, std::back_inserter(product));
    }
    clauses = std::move(product);
  } else {
    for (Clause& clause : clauses) clause.conjuncts.push_back(part);
  }
}

class QueryPlanner {
 public:
  QueryPlanner(const Clause& clause, size_t asked, Database& database)
      : database_(database),
        asked_(clause.variables.begin(), clause.variables.begin() + asked),
        unbound_(clause.variables.begin(), clause.variables.end()),
        waiting_(clause.conjuncts) {}

  Query plan(const Formula* outermost) && {
    if (outermost != nullptr) add_atom_loop(*outermost);
    for (place_checks(); !unbound_.empty(); place_checks()) {
      if (const Formula* atom = cheapest_atom()) {
        add_atom_loop(*atom);
      } else {
        const uint32_t variable = waiting_.empty() ? *unbound_.begin() : unbound_in(waiting_.front()).front();
        query_.loops.push_back({.variable = variable});
        bind(variable);
      }
    }
    return std::move(query_);
  }

 private:
  bool is_unbound(pddl::Term term) const { return term.is_variable && unbound_.contains(term.index); }

  std::vector<uint32_t> unbound_in(Conjunct part) const {
    std::vector<uint32_t> variables;
    for_each_subformula(*part.formula, [&](const Formula& formula) {
      for (const pddl::Term term : formula.atom.terms) {
        if (is_unbound(term)) variables.push_back(term.index);
      }
    });
    return variables;
  }

  void place_checks() {
    std::vector<Conjunct>& checks = query_.loops.empty() ? query_.checks : query_.loops.back().checks;
    std::vector<Conjunct> later;
    for (const Conjunct part : waiting_) (unbound_in(part).empty() ? checks : later).push_back(part);
    waiting_ = std::move(later);
  }

  double expected_matches(const pddl::Atom& atom) const {
    size_t size = database_[atom.predicate].size();
    // A recursive predicate may be empty only because its derivation has just begun.
    if (database_.task().domain->predicates[atom.predicate].derived) size += database_.task().objects.size();
    const auto open = std::ranges::count_if(atom.terms, [&](pddl::Term term) { return is_unbound(term); });
    return std::pow(size + 2, static_cast<double>(open) / static_cast<double>(atom.terms.size()));
  }

  const Formula* cheapest_atom() const {
    const Formula* best = nullptr;
    double fewest = std::numeric_limits<double>::infinity();
    for (const Conjunct part : waiting_) {
      if (!part.is_positive_atom()) continue;
      if (const double matches = expected_matches(part.formula->atom); matches < fewest) {
        fewest = matches;
        best = part.formula;
      }
    }
    return best;
  }

  void add_atom_loop(const Formula& formula) {
    std::erase_if(waiting_, [&](Conjunct part) { return part.formula == &formula; });
    const std::vector<pddl::Term>& terms = formula.atom.terms;
    Loop& loop = query_.loops.emplace_back(Loop{.atom = &formula.atom});
    for (const pddl::Term term : terms) {
      loop.roles.push_back(is_unbound(term) ? Loop::Role::repeats : Loop::Role::known);
    }
    for (size_t position = 0; position < terms.size(); ++position) {
      if (!is_unbound(terms[position])) continue;
      loop.roles[position] = Loop::Role::binds;
      bind(terms[position].index);
    }
  }

  void bind(uint32_t variable) {
    unbound_.erase(variable);
    if (asked_.contains(variable)) query_.answer_depth = query_.loops.size();
  }

  Database& database_;
  std::set<uint32_t> asked_;
  std::set<uint32_t> unbound_;
  std::vector<Conjunct> waiting_;
  Query query_;
};

}  // namespace

std::vector<Clause> split_into_clauses(Conjunct whole, std::span<const uint32_t> variables) {
  std::vector<Clause> clauses{{.variables = {variables.begin(), variables.end()}}};
  conjoin(whole, kMaxClauses, clauses);
  return clauses;
}

Query plan_query(const Clause& clause, size_t asked, Database& database, const Formula* outermost) {
  return QueryPlanner(clause, asked, database).plan(outermost);
}

}  // namespace gander::planner::validation
