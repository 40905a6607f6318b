#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "pddl/task.hpp"
#include "planner/validation/database.hpp"

// Quantifiers, universal effects and rules all ask for the bindings under which a formula holds. Trying every
// object for every variable is too slow, so the formula is split into clauses whose atoms propose bindings.
namespace gander::planner::validation {

// Requires that `formula` has the value `truth`.
struct Conjunct {
  const pddl::Formula* formula = nullptr;
  bool truth = true;

  bool is_positive_atom() const { return truth && formula->kind == pddl::Formula::Kind::atom; }
};

struct Clause {
  std::vector<uint32_t> variables;  // Those asked for, then those of existential quantifiers.
  std::vector<Conjunct> conjuncts;
};

// A few clauses, one of which can be satisfied exactly where `whole` holds.
std::vector<Clause> split_into_clauses(Conjunct whole, std::span<const uint32_t> variables);

// One of a query's nested loops: over the true atoms that match `atom`, or else over a variable's objects.
struct Loop {
  enum class Role : uint8_t { known, binds, repeats };

  const pddl::Atom* atom = nullptr;
  std::vector<Role> roles;  // By term of the atom.
  uint32_t variable = 0;
  std::vector<Conjunct> checks;  // Those that can be tested once this loop has bound its variables.
};

struct Query {
  std::vector<Conjunct> checks;  // Those that need no loop.
  std::vector<Loop> loops;
  size_t answer_depth =
      0;  // Deeper loops bind no variable that was asked for, so one match of them is enough.
};

// Orders the loops by the present sizes of the relations. The first `asked` variables of the clause make an
// answer. `outermost`, if given, is a positive atom of the clause, and gets the first loop.
Query plan_query(const Clause& clause, size_t asked, Database& database,
                 const pddl::Formula* outermost = nullptr);

template <class Visit>
void for_each_subformula(const pddl::Formula& formula, const Visit& visit) {
  visit(formula);
  for (const pddl::Formula& child : formula.children) for_each_subformula(child, visit);
}

}  // namespace gander::planner::validation
