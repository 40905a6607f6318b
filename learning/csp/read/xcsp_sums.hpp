#pragma once

#include "learning/csp/read/xcsp_operands.hpp"

namespace gander::csp {

// The right side of a sum. The two operands of a range are its ends.
struct Comparison {
  Operator op;
  Operands operands;
  bool is_negated = false;
  bool is_range = false;
};

// Reads a condition such as `(le,10)` or `(in,1..3)`.
Comparison read_comparison(XmlText text, OperandReader& reader);

// As a linear constraint if it is one, and otherwise as an expression.
void add_sum(ProblemBuilder& builder, const Operands& items, const Operands& factors,
             const Comparison& comparison);

}  // namespace gander::csp
