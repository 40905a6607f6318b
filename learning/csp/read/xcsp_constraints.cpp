#include "learning/csp/read/xcsp_constraints.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "learning/csp/read/xcsp_sums.hpp"

namespace gander::csp {

using pugi::xml_node;

ConstraintReader::Reader ConstraintReader::reader_for(xml_node node) const {
  if (is_named(node, "extension")) return &ConstraintReader::read_extension;
  if (is_named(node, "intension")) return &ConstraintReader::read_intension;
  if (is_named(node, "allDifferent")) return &ConstraintReader::read_all_different;
  if (is_named(node, "sum")) return &ConstraintReader::read_sum;
  if (is_named(node, "instantiation")) return &ConstraintReader::read_instantiation;
  file_.refuse(node, fmt::format("the constraint <{}>", node.name()));
}

void ConstraintReader::read(xml_node node) {
  const Reader reader = reader_for(node);
  file_.allow_attributes(node);
  (this->*reader)(node);
}

void ConstraintReader::allow_parts(xml_node node, std::initializer_list<std::string_view> names) const {
  for (const xml_node part : file_.children(node)) {
    if (std::ranges::count(names, part.name()) == 0) {
      file_.refuse(part, fmt::format("<{}> inside <{}>", part.name(), node.name()));
    }
    if (node.child(part.name()) != part) {
      file_.refuse(part, fmt::format("<{}> with more than one <{}>", node.name(), part.name()));
    }
    file_.allow_attributes(part);
  }
}

xml_node ConstraintReader::needed(xml_node node, const char* name) const {
  const xml_node part = node.child(name);
  if (part.empty()) file_.fail(node, fmt::format("<{}> needs <{}>", node.name(), name));
  return part;
}

// The one of two parts that a constraint has.
xml_node ConstraintReader::either(xml_node node, const char* usual, const char* other) const {
  if (node.child(other).empty()) return needed(node, usual);
  if (!node.child(usual).empty()) {
    file_.fail(node, fmt::format("<{}> cannot have both <{}> and <{}>", node.name(), usual, other));
  }
  return node.child(other);
}

Operands ConstraintReader::list(xml_node node) {
  return operands_.read_list({file_, node});
}

std::vector<Variable> ConstraintReader::scope_in(xml_node node) {
  auto scope = as_plain<Variable>(list(node), Operator::variable);
  if (!scope || scope->empty()) file_.fail(node, "expected a list of variables");
  return std::move(*scope);
}

std::vector<int64_t> ConstraintReader::numbers_in(xml_node node) {
  auto numbers = as_plain<int64_t>(list(node), Operator::constant);
  if (!numbers) file_.fail(node, "expected a list of numbers");
  return std::move(*numbers);
}

void ConstraintReader::read_intension(xml_node node) {
  if (has_child_elements(node)) {
    allow_parts(node, {"function"});
    node = node.child("function");
  }
  const Operands items = list(node);
  if (items.size() != 1) file_.fail(node, "expected one expression");
  builder_.add_intension(items[0]);
}

void ConstraintReader::read_extension(xml_node node) {
  allow_parts(node, {"list", "supports", "conflicts"});
  const auto scope = scope_in(needed(node, "list"));
  const xml_node tuples = either(node, "supports", "conflicts");
  // A group uses its table again and again.
  if (tuples != table_node_ || scope.size() != table_arity_ || scope.size() == 1) {
    XmlText text(file_, tuples);
    table_.clear();
    if (scope.size() == 1 && text.peek() != '(') {
      read_values(text, builder_.problem().domain(scope[0]));
    } else {
      read_tuples(text, scope.size());
    }
    table_node_ = tuples;
    table_arity_ = scope.size();
  }
  builder_.add_table(scope, table_, is_named(tuples, "supports"));
}

void ConstraintReader::read_values(XmlText& text, std::span<const int64_t> domain) {
  while (!text.at_end()) {
    const auto [low, high] = text.accept("*") ? Range{domain.front(), domain.back()} : text.range();
    const std::span within(std::ranges::lower_bound(domain, low), std::ranges::upper_bound(domain, high));
    text.count(within.size() + 1);
    table_.insert(table_.end(), within.begin(), within.end());
  }
}

void ConstraintReader::read_tuples(XmlText& text, size_t arity) {
  while (!text.at_end()) {
    text.expect("(");
    size_t cells = 0;
    do {
      if (text.peek() == '{') text.refuse("a set inside a tuple");
      table_.push_back(text.accept("*") ? Cell() : text.integer());
      ++cells;
    } while (text.accept(","));
    text.expect(")");
    if (cells != arity) text.fail(fmt::format("a tuple has {} values for {} variables", cells, arity));
  }
}

void ConstraintReader::read_instantiation(xml_node node) {
  allow_parts(node, {"list", "values"});
  const auto scope = scope_in(needed(node, "list"));
  const auto values = numbers_in(needed(node, "values"));
  if (values.size() != scope.size()) {
    file_.fail(node, fmt::format("there are {} values for {} variables", values.size(), scope.size()));
  }
  for (size_t i = 0; i < scope.size(); ++i) builder_.add_table({&scope[i], 1}, {{Cell(values[i])}}, true);
}

void ConstraintReader::read_all_different(xml_node node) {
  if (!has_child_elements(node)) return add_all_different(list(node), {}, node);
  allow_parts(node, {"list", "matrix", "except"});
  const xml_node part = either(node, "list", "matrix");
  const auto exceptions =
      node.child("except").empty() ? std::vector<int64_t>() : numbers_in(node.child("except"));
  if (is_named(part, "list")) return add_all_different(list(part), exceptions, part);
  size_t columns = 0;
  const Operands cells = operands_.read_matrix({file_, part}, columns);
  const auto add_line = [&](size_t first, size_t stride, size_t count) {
    Operands line;
    for (size_t i = 0; i < count; ++i) line.push_back(cells[first + i * stride]);
    add_all_different(line, exceptions, part);
  };
  const size_t rows = cells.size() / columns;
  for (size_t row = 0; row < rows; ++row) add_line(row * columns, 1, columns);
  for (size_t column = 0; column < columns; ++column) add_line(column, columns, rows);
}

// Expressions are compared pair by pair.
void ConstraintReader::add_all_different(const Operands& items, const std::vector<int64_t>& exceptions,
                                         xml_node place) {
  file_.count(exceptions.size(), place);
  if (const auto scope = as_plain<Variable>(items, Operator::variable)) {
    return builder_.add_all_different(*scope, exceptions);
  }
  size_t size = 0;
  for (size_t i = 0; i < items.size(); ++i) size += items[i].size() + exceptions.size() + 1;
  file_.count(size * items.size(), place);
  for (size_t i = 0; i < items.size(); ++i) {
    for (size_t j = 0; j < i; ++j) {
      std::vector<Term> terms;
      append(terms, items[j]);
      append(terms, items[i]);
      terms.push_back({Operator::differ, 2});
      if (!exceptions.empty()) {
        append(terms, items[i]);
        for (const int64_t value : exceptions) terms.push_back({Operator::constant, value});
        terms.push_back({Operator::member, static_cast<int64_t>(exceptions.size() + 1)});
        terms.push_back({Operator::logical_or, 2});
      }
      builder_.add_intension(terms);
    }
  }
}

void ConstraintReader::read_sum(xml_node node) {
  allow_parts(node, {"list", "coeffs", "condition"});
  const Operands items = list(needed(node, "list"));
  Operands factors = list(node.child("coeffs"));
  if (node.child("coeffs").empty()) {
    while (factors.size() < items.size()) factors.push_back({{{Operator::constant, 1}}});
  }
  if (items.empty() || factors.size() != items.size()) {
    file_.fail(node, fmt::format("a sum has {} terms and {} coefficients", items.size(), factors.size()));
  }
  add_sum(builder_, items, factors, read_comparison({file_, needed(node, "condition")}, operands_));
}

}  // namespace gander::csp
