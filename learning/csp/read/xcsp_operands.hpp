#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "base/jagged.hpp"
#include "learning/csp/read/xcsp_variables.hpp"

namespace gander::csp {

// The items of a list. Each is an expression in postfix order, most often a lone variable or number.
using Operands = Jagged<Term>;

// What the items are, if all of them are lone variables or all are lone numbers.
template <class Item>
std::optional<std::vector<Item>> as_plain(const Operands& items, Operator kind) {
  std::vector<Item> plain;
  for (size_t i = 0; i < items.size(); ++i) {
    if (items[i].size() != 1 || items[i][0].op != kind) return std::nullopt;
    plain.push_back(items[i][0].argument);
  }
  return plain;
}

inline void append(std::vector<Term>& terms, std::span<const Term> more) {
  terms.insert(terms.end(), more.begin(), more.end());
}

// Reads the lists and expressions of an XCSP3 file, with slices and the parameters of a group written out.
class OperandReader {
 public:
  explicit OperandReader(const XcspVariables& variables) : variables_(variables) {}

  // What `%0`, `%1` and so on stand for. `%...` stands for those from `first_unnamed` on.
  void set_arguments(Operands arguments, size_t first_unnamed);

  // Reads one piece, which a slice or `%...` turns into several items.
  void read_piece(XmlText& text, Operands& items);
  Operands read_list(XmlText text);
  // `x[][]`, or rows like `(a,b)(c,d)`. Returns the items row by row, and sets `columns`.
  Operands read_matrix(XmlText text, size_t& columns);

 private:
  // These append to `terms_`, and return how many operands they have read.
  size_t read_operands(XmlText& text, size_t depth);
  size_t read_call(std::string_view name, XmlText& text, size_t depth);
  size_t read_parameter(XmlText& text);
  size_t append_slice(const XcspVariables::Slice& slice, const XmlText& text);
  void append(Term term, const XmlText& text, size_t copies = 1);

  const XcspVariables& variables_;
  Operands arguments_;
  size_t first_unnamed_ = 0;
  std::vector<Term> terms_;
};

}  // namespace gander::csp
