#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>

#include "learning/csp/read/formats.hpp"
#include "learning/csp/read/xcsp_operands.hpp"

namespace gander::csp {
namespace {

using pugi::xml_node;

constexpr size_t kMaxBlockDepth = 100;

bool is_named(xml_node node, std::string_view name) {
  return name == node.name();
}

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

void append(std::vector<Term>& terms, std::span<const Term> more) {
  terms.insert(terms.end(), more.begin(), more.end());
}

// Which parameters the template of a group uses.
struct Parameters : pugi::xml_tree_walker {
  size_t named = 0;
  bool takes_rest = false;

  bool for_each(xml_node& node) override {
    for (const char* text = node.value(); *text != '\0'; ++text) {
      if (*text != '%') continue;
      takes_rest = takes_rest || text[1] == '.';
      if (text[1] != '.') named = std::max<size_t>(named, std::strtoul(text + 1, nullptr, 10) + 1);
    }
    return true;
  }
};

// The right side of a sum. The two operands of a range are its ends.
struct Comparison {
  Operator op;
  Operands operands;
  bool is_negated = false;
  bool is_range = false;
};

class XcspReader {
 public:
  XcspReader(std::string_view text, const std::string& source) : file_(text, source), source_(source) {}

  Instance read() && {
    const xml_node root = file_.root();
    if (!is_named(root, "instance")) file_.fail(root, "expected an XCSP3 file, which starts with <instance>");
    if (const xml_node old = root.child("presentation")) file_.refuse(old, "XCSP 2");
    if (const xml_node goals = root.child("objectives")) file_.refuse(goals, "optimisation (<objectives>)");
    if (const std::string_view type = root.attribute("type").as_string("CSP"); type != "CSP") {
      file_.refuse(root, fmt::format("the instance type {}", learning::excerpt(type)));
    }
    if (root.child("variables").empty()) file_.fail(root, "<instance> needs <variables>");
    for (const xml_node part : file_.children(root)) {
      if (is_named(part, "variables")) {
        for (const xml_node node : file_.children(part)) at(node, [&] { variables_.declare(node); });
      } else if (is_named(part, "constraints")) {
        read_block(part, 0);
      } else if (!is_named(part, "annotations")) {
        file_.refuse(part, fmt::format("<{}>", part.name()));
      }
    }
    return {.goal = Goal::csp,
            .format = Format::xcsp,
            .problem = std::move(builder_).build(),
            .names = std::move(variables_).names()};
  }

 private:
  // Gives the builder's errors a place.
  template <class Step>
  void at(xml_node node, const Step& step) const {
    try {
      step();
    } catch (const Error& error) {
      if (std::string_view(error.what()).starts_with(source_ + ':')) throw;
      file_.fail(node, error.what(), error.code());
    }
  }

  void read_block(xml_node block, size_t depth) {
    if (depth > kMaxBlockDepth)
      file_.refuse(block, fmt::format("nesting more than {} blocks", kMaxBlockDepth));
    file_.allow_attributes(block);
    for (const xml_node node : file_.children(block)) {
      if (is_named(node, "block")) {
        read_block(node, depth + 1);
      } else if (is_named(node, "group")) {
        read_group(node);
      } else {
        at(node, [&] { read_constraint(node); });
      }
    }
  }

  void read_group(xml_node group) {
    file_.allow_attributes(group);
    auto parts = file_.children(group);
    if (parts.size() < 2) file_.fail(group, "<group> needs a constraint and then <args>");
    Parameters parameters;
    parts[0].traverse(parameters);
    for (const xml_node row : std::span(parts).subspan(1)) {
      if (!is_named(row, "args")) file_.fail(row, fmt::format("expected <args>, found <{}>", row.name()));
      file_.allow_attributes(row);
      Operands arguments = list(row);
      const size_t given = arguments.size();
      if (given < parameters.named || (given > parameters.named && !parameters.takes_rest)) {
        // A constraint of a kind that we do not know may use its parameters in other ways.
        reader_for(parts[0]);
        file_.fail(row, fmt::format("expected {} arguments, found {}", parameters.named, given));
      }
      operands_.set_arguments(std::move(arguments), parameters.named);
      at(row, [&] { read_constraint(parts[0]); });
      operands_.set_arguments({}, 0);
    }
  }

  using Reader = void (XcspReader::*)(xml_node);
  Reader reader_for(xml_node node) const {
    if (is_named(node, "extension")) return &XcspReader::read_extension;
    if (is_named(node, "intension")) return &XcspReader::read_intension;
    if (is_named(node, "allDifferent")) return &XcspReader::read_all_different;
    if (is_named(node, "sum")) return &XcspReader::read_sum;
    if (is_named(node, "instantiation")) return &XcspReader::read_instantiation;
    file_.refuse(node, fmt::format("the constraint <{}>", node.name()));
  }

  void read_constraint(xml_node node) {
    const Reader reader = reader_for(node);
    file_.allow_attributes(node);
    (this->*reader)(node);
  }

  void allow_parts(xml_node node, std::initializer_list<std::string_view> names) const {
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

  xml_node needed(xml_node node, const char* name) const {
    const xml_node part = node.child(name);
    if (part.empty()) file_.fail(node, fmt::format("<{}> needs <{}>", node.name(), name));
    return part;
  }

  // The one of two parts that a constraint has.
  xml_node either(xml_node node, const char* usual, const char* other) const {
    if (node.child(other).empty()) return needed(node, usual);
    if (!node.child(usual).empty()) {
      file_.fail(node, fmt::format("<{}> cannot have both <{}> and <{}>", node.name(), usual, other));
    }
    return node.child(other);
  }

  Operands list(xml_node node) { return operands_.read_list({file_, node}); }

  std::vector<Variable> scope_in(xml_node node) {
    auto scope = as_plain<Variable>(list(node), Operator::variable);
    if (!scope || scope->empty()) file_.fail(node, "expected a list of variables");
    return std::move(*scope);
  }

  std::vector<int64_t> numbers_in(xml_node node) {
    auto numbers = as_plain<int64_t>(list(node), Operator::constant);
    if (!numbers) file_.fail(node, "expected a list of numbers");
    return std::move(*numbers);
  }

  void read_intension(xml_node node) {
    if (has_child_elements(node)) {
      allow_parts(node, {"function"});
      node = node.child("function");
    }
    const Operands items = list(node);
    if (items.size() != 1) file_.fail(node, "expected one expression");
    builder_.add_intension(items[0]);
  }

  void read_extension(xml_node node) {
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

  void read_values(XmlText& text, std::span<const int64_t> domain) {
    while (!text.at_end()) {
      const auto [low, high] = text.accept("*") ? Range{domain.front(), domain.back()} : text.range();
      const std::span within(std::ranges::lower_bound(domain, low), std::ranges::upper_bound(domain, high));
      operands_.count(within.size() + 1, text);
      table_.insert(table_.end(), within.begin(), within.end());
    }
  }

  void read_tuples(XmlText& text, size_t arity) {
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

  void read_instantiation(xml_node node) {
    allow_parts(node, {"list", "values"});
    const auto scope = scope_in(needed(node, "list"));
    const auto values = numbers_in(needed(node, "values"));
    if (values.size() != scope.size()) {
      file_.fail(node, fmt::format("there are {} values for {} variables", values.size(), scope.size()));
    }
    for (size_t i = 0; i < scope.size(); ++i) builder_.add_table({&scope[i], 1}, {{Cell(values[i])}}, true);
  }

  void read_all_different(xml_node node) {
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
  void add_all_different(const Operands& items, const std::vector<int64_t>& exceptions, xml_node place) {
    if (const auto scope = as_plain<Variable>(items, Operator::variable)) {
      return builder_.add_all_different(*scope, exceptions);
    }
    size_t size = 0;
    for (size_t i = 0; i < items.size(); ++i) size += items[i].size() + exceptions.size() + 1;
    operands_.count(size * items.size(), {file_, place});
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

  void read_sum(xml_node node) {
    allow_parts(node, {"list", "coeffs", "condition"});
    const Operands items = list(needed(node, "list"));
    Operands factors = list(node.child("coeffs"));
    if (node.child("coeffs").empty()) {
      while (factors.size() < items.size()) factors.push_back({{{Operator::constant, 1}}});
    }
    if (items.empty() || factors.size() != items.size()) {
      file_.fail(node, fmt::format("a sum has {} terms and {} coefficients", items.size(), factors.size()));
    }
    const Comparison comparison = read_comparison({file_, needed(node, "condition")});
    if (!add_linear(items, factors, comparison)) add_general_sum(items, factors, comparison);
  }

  Comparison read_comparison(XmlText text) {
    constexpr std::array<std::pair<std::string_view, Operator>, 8> kRelations{{{"lt", Operator::less},
                                                                               {"le", Operator::at_most},
                                                                               {"ge", Operator::at_least},
                                                                               {"gt", Operator::greater},
                                                                               {"eq", Operator::equal},
                                                                               {"ne", Operator::equal},
                                                                               {"in", Operator::member},
                                                                               {"notin", Operator::member}}};
    text.expect("(");
    const std::string_view name = text.name();
    const auto relation = std::ranges::find(kRelations, name, [](const auto& entry) { return entry.first; });
    if (relation == kRelations.end()) text.fail(fmt::format("{} is no comparison", learning::excerpt(name)));
    Comparison comparison{.op = relation->second, .is_negated = name == "ne" || name == "notin"};
    text.expect(",");
    if (comparison.op != Operator::member) {
      operands_.read_piece(text, comparison.operands);
      if (comparison.operands.size() != 1) text.fail("a sum must be compared with one item");
    } else if (text.accept("{")) {
      for (; !text.accept("}"); text.accept(",")) operands_.read_piece(text, comparison.operands);
    } else {
      const auto [low, high] = text.range();
      for (const int64_t end : {low, high}) comparison.operands.push_back({{{Operator::constant, end}}});
      comparison.is_range = true;
    }
    text.expect(")");
    text.expect_end();
    return comparison;
  }

  // False if the sum is not linear.
  bool add_linear(const Operands& items, const Operands& factors, const Comparison& comparison) {
    auto scope = as_plain<Variable>(items, Operator::variable);
    auto coefficients = as_plain<int64_t>(factors, Operator::constant);
    if (!scope || !coefficients || (comparison.op == Operator::member && !comparison.is_range)) return false;
    auto bounds = as_plain<int64_t>(comparison.operands, Operator::constant);
    if (const auto other = as_plain<Variable>(comparison.operands, Operator::variable)) {
      scope->push_back(other->front());
      coefficients->push_back(-1);
      bounds.emplace(1, 0);
    }
    if (!bounds) return false;
    const Operator op = comparison.op;
    Condition condition{.is_negated = comparison.is_negated};
    if (op != Operator::less && op != Operator::at_most)
      condition.low = bounds->front() + (op == Operator::greater);
    if (op != Operator::greater && op != Operator::at_least)
      condition.high = bounds->back() - (op == Operator::less);
    builder_.add_linear(*scope, *coefficients, condition);
    return true;
  }

  void add_general_sum(const Operands& items, const Operands& factors, const Comparison& comparison) {
    std::vector<Term> terms;
    const auto compare = [&](Operator op, size_t first, size_t count) {
      for (size_t i = 0; i < items.size(); ++i) {
        append(terms, items[i]);
        append(terms, factors[i]);
        terms.push_back({Operator::multiply, 2});
      }
      terms.push_back({Operator::add, static_cast<int64_t>(items.size())});
      for (size_t i = first; i < first + count; ++i) append(terms, comparison.operands[i]);
      terms.push_back({op, static_cast<int64_t>(count + 1)});
    };
    if (comparison.is_range) {
      compare(Operator::at_least, 0, 1);
      compare(Operator::at_most, 1, 1);
      terms.push_back({Operator::logical_and, 2});
    } else {
      compare(comparison.op, 0, comparison.operands.size());
    }
    if (comparison.is_negated) terms.push_back({Operator::logical_not, 1});
    builder_.add_intension(terms);
  }

  XmlFile file_;
  const std::string& source_;
  ProblemBuilder builder_;
  XcspVariables variables_{file_, builder_};
  OperandReader operands_{variables_};
  xml_node table_node_;
  size_t table_arity_ = 0;
  std::vector<Cell> table_;
};

}  // namespace

Instance parse_xcsp(std::string_view text, const std::string& source) {
  return XcspReader(text, source).read();
}

}  // namespace gander::csp
