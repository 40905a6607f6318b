#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "learning/csp/problem/problem.hpp"

namespace gander::csp {

inline constexpr size_t kMaxValues = 50'000'000;  // Over all variables.
// Over all constraints: the values of their variables, and the cells of their tables and expressions.
inline constexpr size_t kMaxProblemSize = 500'000'000;

struct Literal {
  Variable variable;
  bool is_positive;
};

// A place in a tuple: a value, or nothing for "any".
using Cell = std::optional<int64_t>;

// Puts constraints into the form that `Problem` promises. Scopes may repeat a variable, and tuples may name
// values outside the domains. A constraint that plainly always holds is left out, and one that plainly never
// does becomes an empty clause. Past a limit it throws an `unsupported` error.
class ProblemBuilder {
 public:
  // Adds `count` variables with one domain, which is not empty, and returns the first.
  Variable add_variables(size_t count, std::vector<int64_t> domain);
  // The same with the domain {0, ..., size - 1}.
  Variable add_variables(size_t count, size_t size);

  void add_clause(std::span<const Literal> literals, int64_t weight = kHard);
  void add_equal(Variable first, Variable second, int64_t weight = kHard);
  void add_not_equal(Variable first, Variable second, int64_t weight = kHard);
  // `cells` holds the tuples back to back. Two variables get a `binary_table`, unless their domains are huge.
  void add_table(std::span<const Variable> scope, std::span<const Cell> cells, bool lists_allowed,
                 int64_t weight = kHard);
  void add_linear(std::span<const Variable> scope, std::span<const int64_t> coefficients, Condition condition,
                  int64_t weight = kHard);
  void add_all_different(std::span<const Variable> scope, std::vector<int64_t> exceptions = {},
                         int64_t weight = kHard);
  // The terms name the problem's variables. An expression of two small variables becomes a table.
  void add_intension(std::span<const Term> postfix, int64_t weight = kHard);

  const Problem& problem() const { return problem_; }
  Problem build() && { return std::move(problem_); }

 private:
  void add(Kind kind, size_t detail, std::span<const Variable> scope, int64_t weight);
  void add_constant(bool holds, int64_t weight);
  void add_comparison(Kind kind, Variable first, Variable second, int64_t weight);
  void add_binary_table(std::span<const Variable> scope, const Table& table, int64_t weight);
  void add_tabulated(std::span<const Variable> pair, std::span<const Term> postfix, int64_t weight);
  void grow(size_t size);
  // Fills `distinct_` with the variables in order of first mention, and returns where each mention went.
  const std::vector<uint32_t>& merge(std::span<const Variable> scope);

  Problem problem_;
  std::map<std::vector<int64_t>, uint32_t> domain_ids_;
  size_t size_ = 0;
  int64_t total_weight_ = 0;
  std::vector<Variable> mentions_;
  std::vector<Variable> distinct_;
  std::vector<uint32_t> positions_;
  std::vector<uint32_t> position_of_;  // By variable. Only valid where `distinct_` confirms it.
  std::vector<uint8_t> signs_;
};

}  // namespace gander::csp
