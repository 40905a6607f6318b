#include <algorithm>
#include <limits>

#include "planner/state/query.hpp"

namespace gander::planner {

// Orders a join greedily: every test as soon as its variables are bound, then the scan with the fewest rows.
class Query::Planner {
 public:
  Planner(Query& query, std::span<const pddl::Variable> variables, const Conjunction& conjunction,
          std::span<const uint32_t> outputs)
      : query_(query),
        database_(*query.database_),
        variables_(variables),
        outputs_(outputs),
        left_(conjunction),
        unbound_(variables.size()) {
    for (const uint32_t variable : outputs) unbound_[variable] = true;
    for (const uint32_t variable : conjunction.variables) unbound_[variable] = true;
  }

  void plan(const pddl::Atom* seed) {
    if (seed != nullptr) query_.seed_ = match(*seed, false);
    while (true) {
      const bool outputs_open =
          std::ranges::any_of(outputs_, [&](uint32_t output) { return unbound_[output]; });
      add_tests();
      if (!add_scan() && !add_enumeration()) break;
      if (outputs_open) query_.witness_step_ = query_.steps_.size();
    }
    // Tests right after the last output need no witness of their own.
    const auto& steps = query_.steps_;
    size_t& witness = query_.witness_step_;
    while (witness < steps.size() && steps[witness].assignments.empty()) ++witness;
  }

 private:
  bool is_bound(pddl::Term term) const { return !term.is_variable || !unbound_[term.index]; }

  void add_tests() {
    std::erase_if(left_.equalities, [&](const Equality& equality) {
      if (!is_bound(equality.left) || !is_bound(equality.right)) return false;
      query_.steps_.push_back(
          {Step::Kind::compare, equality.positive, {{}, {equality.left, equality.right}}});
      return true;
    });
    std::erase_if(left_.literals, [&](const pddl::Literal& literal) {
      if (!std::ranges::all_of(literal.atom.terms, [&](pddl::Term term) { return is_bound(term); }))
        return false;
      query_.steps_.push_back({Step::Kind::test, literal.positive, literal.atom});
      return true;
    });
    std::erase_if(left_.nested, [&](const Disjunction& disjunction) {
      bool ready = true;
      for (const Conjunction& alternative : disjunction.alternatives) {
        for_each_term(alternative, [&](pddl::Term term) { ready &= is_bound(term); });
      }
      if (!ready) return false;
      Step step{Step::Kind::nest, disjunction.positive};
      for (const Conjunction& alternative : disjunction.alternatives) {
        step.alternatives.emplace_back(database_, variables_, alternative, std::span<const uint32_t>());
      }
      query_.steps_.push_back(std::move(step));
      return true;
    });
  }

  double expected_rows(const pddl::Atom& atom) {
    const Database::Spread& spread = database_.spread(atom.predicate);
    // A predicate that is empty now may fill up later: guess one atom for each object of a position.
    const bool is_guess = spread.count == 0 && !database_.domain().predicates[atom.predicate].is_static;
    auto rows = static_cast<double>(spread.count);
    double divisor = 1;
    for (size_t position = 0; position < atom.terms.size(); ++position) {
      const pddl::Term term = atom.terms[position];
      double distinct = spread.distinct[position];
      if (is_guess && term.is_variable) {
        distinct = static_cast<double>(database_.range(variables_[term.index]).objects.size());
        rows = std::max(rows, distinct);
      }
      if (is_bound(term)) divisor *= std::max(distinct, 1.1);
    }
    return rows / divisor;
  }

  bool add_scan() {
    auto best = left_.literals.end();
    double fewest = std::numeric_limits<double>::infinity();
    for (auto literal = left_.literals.begin(); literal != left_.literals.end(); ++literal) {
      if (!literal->positive) continue;
      if (const double rows = expected_rows(literal->atom); rows < fewest) {
        fewest = rows;
        best = literal;
      }
    }
    if (best == left_.literals.end()) return false;
    query_.steps_.push_back(match(best->atom, true));
    left_.literals.erase(best);
    return true;
  }

  bool add_enumeration() {
    const auto open = std::find(unbound_.begin(), unbound_.end(), true);
    if (open == unbound_.end()) return false;
    query_.steps_.push_back(
        {.kind = Step::Kind::enumerate, .assignments = {bind(0, open - unbound_.begin())}});
    return true;
  }

  Step match(const pddl::Atom& atom, bool indexed) {
    Step step{.atom = atom};
    std::vector<uint32_t> keys;
    for (uint32_t position = 0; position < atom.terms.size(); ++position) {
      if (indexed && is_bound(atom.terms[position])) keys.push_back(position);
    }
    for (uint32_t position = 0; position < atom.terms.size(); ++position) {
      if (!is_bound(atom.terms[position])) {
        step.assignments.push_back(bind(position, atom.terms[position].index));
      } else if (keys.size() > Index::kExactKeyLength || std::ranges::count(keys, position) == 0) {
        step.checked_positions.push_back(position);
      }
    }
    if (indexed) step.index = &database_.index(atom.predicate, keys);
    return step;
  }

  Assignment bind(uint32_t position, uint32_t variable) {
    const auto rank = static_cast<uint32_t>(query_.binding_order_.size());
    unbound_[variable] = false;
    query_.binding_order_.push_back(variable);
    return {position, variable, rank, &database_.range(variables_[variable])};
  }

  Query& query_;
  Database& database_;
  std::span<const pddl::Variable> variables_;
  std::span<const uint32_t> outputs_;
  Conjunction left_;
  std::vector<bool> unbound_;
};

Query::Query(Database& database, std::span<const pddl::Variable> variables, const Conjunction& conjunction,
             std::span<const uint32_t> outputs, const pddl::Atom* seed)
    : database_(&database) {
  Planner(*this, variables, conjunction, outputs).plan(seed);
}

}  // namespace gander::planner
