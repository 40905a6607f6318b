#include "learning/csp/read/xcsp_sums.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "learning/graph/line_scanner.hpp"

namespace gander::csp {
namespace {

// False if the sum is not linear.
bool add_linear(ProblemBuilder& builder, const Operands& items, const Operands& factors,
                const Comparison& comparison) {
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
  builder.add_linear(*scope, *coefficients, condition);
  return true;
}

void add_general_sum(ProblemBuilder& builder, const Operands& items, const Operands& factors,
                     const Comparison& comparison) {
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
  builder.add_intension(terms);
}

}  // namespace

Comparison read_comparison(XmlText text, OperandReader& reader) {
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
    reader.read_piece(text, comparison.operands);
    if (comparison.operands.size() != 1) text.fail("a sum must be compared with one item");
  } else if (text.accept("{")) {
    for (; !text.accept("}"); text.accept(",")) reader.read_piece(text, comparison.operands);
  } else {
    const auto [low, high] = text.range();
    for (const int64_t end : {low, high}) comparison.operands.push_back({{{Operator::constant, end}}});
    comparison.is_range = true;
  }
  text.expect(")");
  text.expect_end();
  return comparison;
}

void add_sum(ProblemBuilder& builder, const Operands& items, const Operands& factors,
             const Comparison& comparison) {
  if (!add_linear(builder, items, factors, comparison)) add_general_sum(builder, items, factors, comparison);
}

}  // namespace gander::csp
