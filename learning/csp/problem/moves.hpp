#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "learning/csp/problem/problem.hpp"

namespace gander::csp {

// How far a constraint is from holding. It is zero exactly when the constraint holds.
using Violation = uint32_t;

inline constexpr Violation kLargestViolation = 1 << 20;

// How far a sum is from its condition, with no such cap.
inline uint64_t distance_from(const Condition& condition, int64_t total) {
  if (condition.admits(total)) return 0;
  if (condition.is_negated) return 1;
  const auto [low, high] =
      total < condition.low ? std::pair(total, condition.low) : std::pair(condition.high, total);
  return static_cast<uint64_t>(high) - static_cast<uint64_t>(low);
}

// The kinds that always bind two variables, and that answer for a pair of choices at once.
constexpr bool is_pair(Kind kind) {
  return kind == Kind::equal || kind == Kind::not_equal || kind == Kind::binary_table;
}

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
