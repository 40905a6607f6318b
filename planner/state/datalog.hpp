#pragma once

#include <optional>
#include <span>
#include <vector>

#include "planner/state/query.hpp"

namespace gander::planner {

// Rules that add atoms to a database until none is missing. After a first pass, each join starts from one
// new atom. Both derived predicates and relaxed reachability are computed this way.
class Datalog {
 public:
  explicit Datalog(Database& database);

  // A body may use the heads of these rules only positively. The variables must outlive the rules.
  void add_rule(std::span<const pddl::Variable> variables, const pddl::Atom& head, Conjunction body);
  void add_rule(const pddl::Rule& rule, Conjunction body);

  // Appends the atoms that it makes true. Returns false if the budget ran out first.
  bool saturate(std::vector<AtomId>& added, Budget& budget);

 private:
  struct Rule {
    std::span<const pddl::Variable> variables;
    pddl::Atom head;
    Conjunction body;
    std::optional<Query> query;
  };
  struct Trigger {
    size_t rule;
    size_t literal;
    std::optional<Query> query;
    size_t planned_at = 0;  // The number of atoms when the join was ordered.
  };

  bool fire(const Rule& rule, const Query& query, std::optional<Tuple> seed, std::vector<AtomId>& added,
            Budget& budget);
  bool propagate(size_t first, std::vector<AtomId>& added, Budget& budget);

  Database& database_;
  std::vector<Rule> rules_;
  std::vector<std::vector<Trigger>> triggers_;  // By predicate.
  std::vector<bool> is_nested_;                 // By predicate. Such a use triggers nothing.
  Binding binding_;
  std::vector<AtomId> found_;
};

}  // namespace gander::planner
