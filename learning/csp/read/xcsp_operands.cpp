#include "learning/csp/read/xcsp_operands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "learning/graph/line_scanner.hpp"

namespace gander::csp {
namespace {

constexpr size_t kMaxDepth = 500;
constexpr size_t kMany = SIZE_MAX;

struct Function {
  std::string_view name;
  Operator op;
  size_t fewest;
  size_t most;
};

constexpr auto kFunctions = std::to_array<Function>({
    {"neg", Operator::negate, 1, 1},
    {"abs", Operator::absolute, 1, 1},
    {"sqr", Operator::square, 1, 1},
    {"add", Operator::add, 1, kMany},
    {"sub", Operator::subtract, 2, 2},
    {"mul", Operator::multiply, 1, kMany},
    {"div", Operator::divide, 2, 2},
    {"mod", Operator::remainder, 2, 2},
    {"pow", Operator::power, 2, 2},
    {"min", Operator::minimum, 1, kMany},
    {"max", Operator::maximum, 1, kMany},
    {"dist", Operator::distance, 2, 2},
    {"lt", Operator::less, 2, 2},
    {"le", Operator::at_most, 2, 2},
    {"ge", Operator::at_least, 2, 2},
    {"gt", Operator::greater, 2, 2},
    {"ne", Operator::differ, 2, kMany},
    {"eq", Operator::equal, 2, kMany},
    {"in", Operator::member, 1, kMany},
    {"notin", Operator::member, 1, kMany},
    {"not", Operator::logical_not, 1, 1},
    {"and", Operator::logical_and, 1, kMany},
    {"or", Operator::logical_or, 1, kMany},
    {"xor", Operator::logical_xor, 1, kMany},
    {"iff", Operator::equivalent, 2, kMany},
    {"imp", Operator::implies, 2, 2},
    {"if", Operator::choose, 3, 3},
});

// Where the expression that ends at `end` starts.
size_t start_of(const std::vector<Term>& terms, size_t end) {
  for (int64_t open = 1; open > 0; --open) {
    const Term& term = terms[--end];
    if (term.op != Operator::constant && term.op != Operator::variable) open += term.argument;
  }
  return end;
}

}  // namespace

void OperandReader::set_arguments(Operands arguments, size_t first_unnamed) {
  arguments_ = std::move(arguments);
  first_unnamed_ = first_unnamed;
}

void OperandReader::read_piece(XmlText& text, Operands& items) {
  terms_.clear();
  std::vector<size_t> starts(read_operands(text, 0) + 1, 0);
  starts.back() = terms_.size();
  for (size_t i = starts.size() - 1; i > 0; --i) starts[i - 1] = start_of(terms_, starts[i]);
  if (items.size() + starts.size() - 1 > kMaxXcspItems) {
    text.refuse(fmt::format("a list of more than {} items", kMaxXcspItems));
  }
  for (size_t i = 1; i < starts.size(); ++i) {
    items.push_back(std::span(terms_).subspan(starts[i - 1], starts[i] - starts[i - 1]));
  }
}

Operands OperandReader::read_list(XmlText text) {
  Operands items;
  while (!text.at_end()) read_piece(text, items);
  return items;
}

Operands OperandReader::read_matrix(XmlText text, size_t& columns) {
  Operands items;
  if (text.peek() != '(') {
    const auto slice = variables_.read_slice(text.name(), text);
    text.expect_end();
    if (slice.shape.size() != 2 || slice.variables.size() != slice.shape[0] * slice.shape[1]) {
      text.fail("a matrix must have two dimensions and no gaps");
    }
    text.count(slice.variables.size());
    for (const Variable variable : slice.variables) items.push_back({{{Operator::variable, variable}}});
    columns = slice.shape[1];
    return items;
  }
  for (size_t rows = 1; !text.at_end(); ++rows) {
    text.expect("(");
    do {
      read_piece(text, items);
    } while (text.accept(","));
    text.expect(")");
    if (rows == 1) columns = items.size();
    if (columns == 0 || items.size() != rows * columns) text.fail("the rows of a matrix differ in length");
  }
  return items;
}

size_t OperandReader::read_operands(XmlText& text, size_t depth) {
  if (depth > kMaxDepth) text.refuse(fmt::format("an expression more than {} levels deep", kMaxDepth));
  if (text.accept("%")) return read_parameter(text);
  if (text.at_integer()) {
    const int64_t value = text.integer();
    const int64_t copies = text.accept_attached("x") ? text.integer() : 1;
    if (copies < 1) text.fail("a number must be repeated at least once");
    append({Operator::constant, value}, text, copies);
    return copies;
  }
  const std::string_view name = text.name();
  if (text.accept("(")) return read_call(name, text, depth);
  if (name == "true" || name == "false") {
    append({Operator::constant, name == "true"}, text);
    return 1;
  }
  return append_slice(variables_.read_slice(name, text), text);
}

size_t OperandReader::read_call(std::string_view name, XmlText& text, size_t depth) {
  const auto function = std::ranges::find(kFunctions, name, &Function::name);
  if (function == kFunctions.end()) text.refuse(fmt::format("the function {}", learning::excerpt(name)));
  const bool takes_set = function->op == Operator::member;
  size_t operands = 0;
  if (takes_set) {
    operands = read_operands(text, depth + 1);
    if (operands != 1) text.fail("only one item can be sought in a set");
    for (const std::string_view piece : {",", "set", "("}) text.expect(piece);
  }
  if (text.peek() != ')') {
    do {
      operands += read_operands(text, depth + 1);
    } while (text.accept(","));
  }
  text.expect(")");
  if (takes_set) text.expect(")");
  if (operands < function->fewest || operands > function->most) {
    text.fail(fmt::format("{} cannot take {} operands", name, operands));
  }
  append({function->op, static_cast<int64_t>(operands)}, text);
  if (name == "notin") append({Operator::logical_not, 1}, text);
  return 1;
}

size_t OperandReader::read_parameter(XmlText& text) {
  size_t first = std::min(first_unnamed_, arguments_.size());
  size_t end = arguments_.size();
  if (!text.accept_attached("...")) {
    const int64_t index = text.integer();
    if (index < 0 || std::cmp_greater_equal(index, end)) text.fail(fmt::format("%{} has no argument", index));
    first = index;
    end = index + 1;
  }
  for (size_t i = first; i < end; ++i) {
    for (const Term& term : arguments_[i]) append(term, text);
  }
  return end - first;
}

size_t OperandReader::append_slice(const XcspVariables::Slice& slice, const XmlText& text) {
  for (const Variable variable : slice.variables) append({Operator::variable, variable}, text);
  return slice.variables.size();
}

void OperandReader::append(Term term, const XmlText& text, size_t copies) {
  if (terms_.size() + copies > kMaxXcspItems)
    text.refuse(fmt::format("a list of more than {} items", kMaxXcspItems));
  text.count(copies);
  terms_.insert(terms_.end(), copies, term);
}

}  // namespace gander::csp
