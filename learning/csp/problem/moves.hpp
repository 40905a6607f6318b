#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "learning/csp/problem/problem.hpp"

namespace gander::csp {

// How far a constraint is from holding. It is zero exactly when the constraint holds.
using Violation = uint32_t;

// Works out what moving one variable alone would do to a constraint, for all its variables and values at
// once. It keeps scratch space, so each thread needs its own.
class MoveEvaluator {
 public:
  explicit MoveEvaluator(const Problem& problem) : problem_(&problem) {}

  // Writes the violation after each move: the choices of the scope's first variable, then those of its
  // second, and so on, the present choices included. Returns the present violation.
  Violation evaluate(size_t constraint, std::span<const Choice> assignment, std::span<Violation> after);

 private:
  Violation evaluate_clause(size_t constraint, std::span<const Choice> assignment, Violation* after) const;
  Violation evaluate_pair(size_t constraint, std::span<const Choice> assignment, Violation* after) const;
  Violation evaluate_table(size_t constraint, std::span<const Choice> assignment, Violation* after);
  Violation evaluate_linear(size_t constraint, std::span<const Choice> assignment, Violation* after) const;
  Violation evaluate_all_different(size_t constraint, std::span<const Choice> assignment, Violation* after);
  Violation evaluate_intension(size_t constraint, std::span<const Choice> assignment, Violation* after);

  const Problem* problem_;
  std::vector<int64_t> values_;
  std::vector<uint32_t> scratch_;
};

}  // namespace gander::csp
