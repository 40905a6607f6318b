#pragma once

#include <cstdint>
#include <optional>
#include <span>

namespace gander::csp {

// Arithmetic, then comparisons, then connectives. The last two give 0 or 1; any number but 0 counts as true.
enum class Operator : uint8_t {
  constant,
  variable,
  negate,
  absolute,
  square,
  add,
  subtract,
  multiply,
  divide,
  remainder,
  power,
  minimum,
  maximum,
  distance,
  less,
  at_most,
  at_least,
  greater,
  differ,  // No two operands are equal.
  equal,   // All operands are equal.
  member,  // The first operand equals one of the others.
  logical_not,
  logical_and,
  logical_or,
  logical_xor,
  equivalent,
  implies,
  choose,  // if, then, else
};

// One step of an expression in postfix order.
struct Term {
  Operator op;
  int64_t argument;  // The constant, the variable, or the number of operands.
};

// The value of an expression whose variables are positions in `values`. Division by zero and overflow leave a
// number undefined. A comparison of an undefined number is false, as is an undefined condition.
std::optional<int64_t> evaluate(std::span<const Term> postfix, std::span<const int64_t> values);

inline bool is_satisfied(std::span<const Term> postfix, std::span<const int64_t> values) {
  return evaluate(postfix, values).value_or(0) != 0;
}

}  // namespace gander::csp
