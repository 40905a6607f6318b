#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/jagged.hpp"
#include "learning/csp/problem/expression.hpp"

namespace gander::csp {

using Variable = uint32_t;
// A value is known by its position in its variable's domain, which is sorted.
using Choice = uint32_t;
using Assignment = std::vector<Choice>;

inline constexpr Choice kAnyChoice = ~Choice{0};
// The weight of a constraint that must hold.
inline constexpr int64_t kHard = -1;

enum class Kind : uint8_t { clause, equal, not_equal, binary_table, table, linear, all_different, intension };

struct Constraint {
  int64_t weight;   // What its violation costs, or `kHard`.
  uint32_t detail;  // Its row in the store of its kind.
  Kind kind;

  bool is_hard() const { return weight == kHard; }
};

// Which choices of one variable go with each choice of another.
struct BitMatrix {
  uint32_t words_per_row = 0;
  std::vector<uint64_t> words;

  const uint64_t* row(Choice choice) const { return words.data() + size_t{choice} * words_per_row; }
  bool allows(Choice choice, Choice other) const {
    return (row(choice)[other / 64] >> (other % 64) & 1) != 0;
  }
};

struct BinaryTable {
  BitMatrix from[2];  // The rows of `from[i]` are the choices of position i of the scope.
};

struct Table {
  std::vector<Choice> tuples;  // Back to back. `kAnyChoice` matches everything.
  bool lists_allowed = true;   // Otherwise it lists what is forbidden.
};

// The numbers from `low` to `high`, or all others.
struct Condition {
  int64_t low = INT64_MIN;
  int64_t high = INT64_MAX;
  bool is_negated = false;

  bool admits(int64_t number) const { return (low <= number && number <= high) != is_negated; }
};

struct Linear {
  std::vector<int64_t> coefficients;  // No sum of terms can overflow.
  Condition condition;
};

// Variables with finite domains of integers, and constraints on them. `ProblemBuilder` makes one.
// No domain is empty, and no scope names a variable twice. The two variables of `equal` and `not_equal` have
// the same domain, and those of a clause have {0, 1}. Only a clause can have an empty scope: it never holds.
class Problem {
 public:
  size_t variable_count() const { return domain_of_.size(); }
  std::span<const int64_t> domain(Variable variable) const { return domains_[domain_of_[variable]]; }
  uint32_t domain_size(Variable variable) const {
    return first_value_[variable + 1] - first_value_[variable];
  }
  // The values of all variables are numbered together: `first_value(variable) + choice`.
  uint32_t first_value(Variable variable) const { return first_value_[variable]; }
  size_t value_count() const { return first_value_.back(); }

  size_t constraint_count() const { return constraints_.size(); }
  std::span<const Constraint> constraints() const { return constraints_; }
  const Constraint& constraint(size_t index) const { return constraints_[index]; }
  std::span<const Variable> scope(size_t index) const { return scopes_[index]; }

  // Each of these is for constraints of its kind.
  // For each position of a clause, the choice that satisfies it.
  std::span<const uint8_t> signs(size_t index) const { return signs_[constraints_[index].detail]; }
  const BinaryTable& binary_table(size_t index) const { return binary_tables_[constraints_[index].detail]; }
  const Table& table(size_t index) const { return tables_[constraints_[index].detail]; }
  const Linear& linear(size_t index) const { return linears_[constraints_[index].detail]; }
  // The values that `all_different` lets repeat, sorted.
  std::span<const int64_t> exceptions(size_t index) const { return exceptions_[constraints_[index].detail]; }
  // Its variables are positions in the scope.
  std::span<const Term> expression(size_t index) const { return expressions_[constraints_[index].detail]; }

 private:
  friend class ProblemBuilder;

  Jagged<int64_t> domains_;
  std::vector<uint32_t> domain_of_;
  std::vector<uint32_t> first_value_{0};
  std::vector<Constraint> constraints_;
  Jagged<Variable> scopes_;
  Jagged<uint8_t> signs_;
  std::vector<BinaryTable> binary_tables_;
  std::vector<Table> tables_;
  std::vector<Linear> linears_;
  Jagged<int64_t> exceptions_;
  Jagged<Term> expressions_;
};

}  // namespace gander::csp
