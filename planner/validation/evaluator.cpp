#include "planner/validation/evaluator.hpp"

#include <boost/container/small_vector.hpp>

#include <algorithm>

namespace gander::planner::validation {

using pddl::Formula;

Evaluator::Evaluator(Database& database, const std::vector<pddl::Variable>& variables)
    : database_(database), bindings_(variables.size()) {
  for (const pddl::Variable& variable : variables) extents_.push_back(&database.extent(variable.types));
}

const std::vector<pddl::ObjectId>& Evaluator::values(const std::vector<pddl::Term>& terms) {
  values_.clear();
  for (const pddl::Term term : terms) values_.push_back(value(term));
  return values_;
}

bool Evaluator::holds(const Formula& formula) {
  const auto child_holds = [&](const Formula& child) { return holds(child); };
  const auto stop = [] { return true; };
  switch (formula.kind) {
    case Formula::Kind::atom:
      return database_[formula.atom.predicate].contains(values(formula.atom.terms));
    case Formula::Kind::equality:
      return value(formula.atom.terms[0]) == value(formula.atom.terms[1]);
    case Formula::Kind::negation:
      return !holds(formula.children.front());
    case Formula::Kind::conjunction:
      return std::ranges::all_of(formula.children, child_holds);
    case Formula::Kind::disjunction:
      return std::ranges::any_of(formula.children, child_holds);
    case Formula::Kind::exists:
      return search({&formula.children.front(), true}, formula.variables, stop);
    case Formula::Kind::forall:
      break;
  }
  return !search({&formula.children.front(), false}, formula.variables, stop);
}

bool Evaluator::search(Conjunct condition, std::span<const uint32_t> variables, Visit visit) {
  const auto [place, is_new] = queries_.try_emplace(condition.formula);
  std::vector<Query>& queries = place->second;
  if (is_new) {
    for (const Clause& clause : split_into_clauses(condition, variables)) {
      queries.push_back(plan_query(clause, variables.size(), database_));
    }
  }
  return std::ranges::any_of(queries, [&](const Query& query) { return run(query, visit); });
}

bool Evaluator::run(const Query& query, Visit visit, std::optional<Rows> outermost_rows) {
  if (!all_hold(query.checks)) return false;
  if (query.loops.empty()) return visit();
  boost::container::small_vector<Cursor, 8> cursors;
  cursors.push_back({outermost_rows ? *outermost_rows : candidate_rows(query.loops.front())});
  while (!cursors.empty()) {
    if (!advance(query.loops[cursors.size() - 1], cursors.back())) {
      cursors.pop_back();
    } else if (cursors.size() < query.loops.size()) {
      cursors.push_back({candidate_rows(query.loops[cursors.size()])});
    } else if (visit()) {
      return true;
    } else {
      cursors.resize(query.answer_depth);
    }
  }
  return false;
}

bool Evaluator::all_hold(const std::vector<Conjunct>& checks) {
  return std::ranges::all_of(checks, [&](Conjunct check) { return holds(*check.formula) == check.truth; });
}

Rows Evaluator::candidate_rows(const Loop& loop) {
  if (loop.atom == nullptr) return {};
  Relation& relation = database_[loop.atom->predicate];
  std::optional<Rows> fewest;
  for (uint32_t position = 0; position < loop.roles.size(); ++position) {
    if (loop.roles[position] != Loop::Role::known) continue;
    const Rows rows = relation.rows_with(position, value(loop.atom->terms[position]));
    if (!fewest || rows.size() < fewest->size()) fewest = rows;
  }
  return fewest ? *fewest : relation.all_rows();
}

bool Evaluator::advance(const Loop& loop, Cursor& cursor) {
  if (loop.atom == nullptr) {
    const std::vector<pddl::ObjectId>& objects = extents_[loop.variable]->objects;
    while (cursor.next < objects.size()) {
      bindings_[loop.variable] = objects[cursor.next++];
      if (all_hold(loop.checks)) return true;
    }
    return false;
  }
  const Relation& relation = database_[loop.atom->predicate];
  while (cursor.next < cursor.rows.size()) {
    if (match(loop, relation[cursor.rows[cursor.next++]]) && all_hold(loop.checks)) return true;
  }
  return false;
}

bool Evaluator::match(const Loop& loop, Tuple tuple) {
  for (size_t position = 0; position < tuple.size(); ++position) {
    const pddl::Term term = loop.atom->terms[position];
    const bool binds = loop.roles[position] == Loop::Role::binds;
    if (binds ? !bind(term.index, tuple[position]) : value(term) != tuple[position]) return false;
  }
  return true;
}

}  // namespace gander::planner::validation
