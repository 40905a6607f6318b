#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "base/function_ref.hpp"
#include "pddl/task.hpp"
#include "planner/validation/database.hpp"
#include "planner/validation/query.hpp"

namespace gander::planner::validation {

// Evaluates the formulas of one action, rule or goal, and holds the objects that its variables stand for.
// The derived predicates that they use must be up to date.
class Evaluator {
 public:
  // Sees one answer in the bindings, and returns true to end the search there.
  using Visit = FunctionRef<bool()>;

  Evaluator(Database& database, const std::vector<pddl::Variable>& variables);

  // Fails if the object has the wrong type.
  bool bind(uint32_t variable, pddl::ObjectId object) {
    bindings_[variable] = object;
    return extents_[variable]->has[object];
  }
  pddl::ObjectId value(pddl::Term term) const {
    return term.is_variable ? bindings_[term.index] : pddl::ObjectId{term.index};
  }
  Tuple bindings() const { return bindings_; }
  // The result lasts until the next call of any kind.
  const std::vector<pddl::ObjectId>& values(const std::vector<pddl::Term>& terms);

  bool holds(const pddl::Formula& formula);

  // Visits each binding of `variables` that satisfies `condition`, perhaps more than once. Returns whether a
  // visit ended the search. A formula must always come with the same truth and variables.
  bool search(Conjunct condition, std::span<const uint32_t> variables, Visit visit);

  // `outermost_rows`, if given, are the only atoms that the first loop tries.
  bool run(const Query& query, Visit visit, std::optional<Rows> outermost_rows = std::nullopt);

 private:
  struct Cursor {
    Rows rows;
    size_t next = 0;
  };

  bool all_hold(const std::vector<Conjunct>& checks);
  Rows candidate_rows(const Loop& loop);
  bool advance(const Loop& loop, Cursor& cursor);
  bool match(const Loop& loop, Tuple tuple);

  Database& database_;
  std::vector<const Extent*> extents_;    // By variable.
  std::vector<pddl::ObjectId> bindings_;  // By variable.
  std::vector<pddl::ObjectId> values_;
  // Nested searches add entries while outer ones are in use, so the entries must not move.
  std::unordered_map<const pddl::Formula*, std::vector<Query>> queries_;
};

}  // namespace gander::planner::validation
