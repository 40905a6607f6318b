#pragma once

#include <cstdint>
#include <vector>

#include "base/function_ref.hpp"
#include "pddl/task.hpp"

// The normal form that joins run on. It grows only linearly with the formula.
namespace gander::planner {

struct Conjunction;

struct Equality {
  pddl::Term left;
  pddl::Term right;
  bool positive = true;
};

// Holds if some alternative does or, when not positive, if none does. The second form expresses `forall`.
struct Disjunction {
  std::vector<Conjunction> alternatives;
  bool positive = true;
};

// Holds if all its parts do for some values of `variables`.
struct Conjunction {
  std::vector<uint32_t> variables;
  std::vector<pddl::Literal> literals;
  std::vector<Equality> equalities;
  std::vector<Disjunction> nested;

  bool is_trivial() const {
    return variables.empty() && literals.empty() && equalities.empty() && nested.empty();
  }
  void append(const Conjunction& other);
};

// The result has no variables of its own, so a join meets each value of the free ones once.
Conjunction to_conjunction(const pddl::Formula& formula);
std::vector<Conjunction> to_alternatives(const pddl::Formula& formula);

// The same alternatives with their inner disjunctions multiplied out, as far as that gives only a few dozen.
// A join can then start from atoms that it could otherwise only test.
std::vector<Conjunction> multiplied_out(std::vector<Conjunction> alternatives);

// These visit nested parts too.
void for_each_literal(const Conjunction& conjunction, FunctionRef<void(const pddl::Literal&)> visit);
void for_each_term(const Conjunction& conjunction, FunctionRef<void(pddl::Term)> visit);

// Drops every part that a change of state could make true, except for positive literals. What is left holds
// among the reachable atoms whenever the whole holds in a reachable state.
Conjunction relaxed(const Conjunction& conjunction, const pddl::Domain& domain);

// The variables 0 to `count` - 1.
std::vector<uint32_t> first_variables(uint32_t count);
std::vector<uint32_t> variables_of(const pddl::Atom& atom);

}  // namespace gander::planner
