#include "pddl/action_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

#include "pddl/formula_reader.hpp"

namespace gander::pddl {
namespace {

class ActionReader {
 public:
  ActionReader(Scanner& scanner, const Vocabulary& vocabulary)
      : scanner_(scanner), vocabulary_(vocabulary), formulas_(scanner, vocabulary, action_.variables) {}

  Action read() && {
    action_.name = scanner_.word("the name of the action");
    const auto [parameters, precondition, effect] = find_parts();
    const Token end = scanner_.peek();
    if (parameters) {
      scanner_.return_to(*parameters);
      scanner_.open("a list of parameters");
      action_.arity = formulas_.bind_variables().size();
    }
    if (precondition) {
      scanner_.return_to(*precondition);
      action_.precondition = formulas_.read_formula();
    }
    if (effect) {
      scanner_.return_to(*effect);
      read_effect_in_context();
      std::ranges::reverse(action_.effects);  // The unconditional effect was finished last.
    }
    scanner_.return_to(end);
    return std::move(action_);
  }

 private:
  std::array<std::optional<Token>, 3> find_parts() {
    static constexpr std::array<std::string_view, 3> kKeywords{":parameters", ":precondition", ":effect"};
    std::array<std::optional<Token>, 3> parts;
    while (!scanner_.at_close()) {
      const Token keyword = scanner_.word(":parameters, :precondition, :effect or ')'");
      if (keyword == ":vars") scanner_.refuse(keyword, "PDDL 1.2 :vars, which :parameters replaces,");
      const size_t part = std::ranges::find(kKeywords, keyword) - kKeywords.begin();
      if (part == parts.size())
        scanner_.fail(keyword, describe_unknown("part of an action", keyword, kKeywords));
      if (parts[part]) scanner_.fail(keyword, fmt::format("this action has {} twice", keyword));
      parts[part] = scanner_.peek();
      scanner_.skip();
    }
    return parts;
  }

  // Gathers the literals that stand directly under the present quantifiers and conditions in one effect.
  void read_effect_in_context() {
    std::vector<Literal> literals;
    read_effect(literals);
    if (!literals.empty()) add_effect(std::move(literals));
  }

  void add_effect(std::vector<Literal> literals) {
    Effect& effect = action_.effects.emplace_back();
    effect.variables = quantified_;
    effect.literals = std::move(literals);
    if (conditions_.size() == 1) {
      effect.condition = conditions_.front();
    } else {
      effect.condition.children = conditions_;
    }
  }

  void read_effect(std::vector<Literal>& literals) {
    scanner_.open("'(' to start an effect");
    if (scanner_.accept(")")) return;
    const Token head = scanner_.word("a predicate or a keyword such as 'and'");
    if (head == "and") {
      while (!scanner_.at_close()) read_effect(literals);
    } else if (head == "forall") {
      read_universal_effect(literals);
    } else if (head == "when") {
      read_conditional_effect(literals);
    } else if (head == "not") {
      scanner_.open("'(' to start an atom");
      read_literal(scanner_.word("a predicate"), false, literals);
    } else if (head == "increase" && (scanner_.at_open() || !vocabulary_.predicates.find(head))) {
      read_cost_effect(head);
    } else {
      read_literal(head, true, literals);
      return;
    }
    scanner_.close();
  }

  void read_universal_effect(std::vector<Literal>& literals) {
    scanner_.open("a list of variables");
    const std::vector<uint32_t> bound = formulas_.bind_variables();
    if (bound.empty()) return read_effect(literals);
    quantified_.insert(quantified_.end(), bound.begin(), bound.end());
    read_effect_in_context();
    quantified_.resize(quantified_.size() - bound.size());
    formulas_.unbind_variables(bound.size());
  }

  void read_conditional_effect(std::vector<Literal>& literals) {
    conditions_.push_back(formulas_.read_formula());
    if (conditions_.back().kind == Formula::Kind::conjunction && conditions_.back().children.empty()) {
      conditions_.pop_back();
      return read_effect(literals);
    }
    read_effect_in_context();
    conditions_.pop_back();
  }

  void read_literal(Token name, bool positive, std::vector<Literal>& literals) {
    literals.push_back({formulas_.read_atom(name), positive});
    if (vocabulary_.domain.predicates[literals.back().atom.predicate].derived) {
      scanner_.fail(name, "an effect cannot change the derived predicate " + quote(name));
    }
  }

  void read_cost_effect(Token keyword) {
    const bool in_list = scanner_.accept("(");
    if (const Token function = scanner_.word("a function"); function != kTotalCost) {
      vocabulary_.functions.resolve(scanner_, function);
      scanner_.refuse(function, "numeric effects (numeric fluents) other than increasing total-cost");
    }
    if (in_list) scanner_.close();
    if (!conditions_.empty() || !quantified_.empty()) {
      scanner_.refuse(keyword, "conditional action costs (under 'when' or 'forall')");
    }
    read_amount();
  }

  void read_amount() {
    if (!scanner_.accept("(")) {
      const Token amount = scanner_.word("a number or a function");
      if (const auto function = vocabulary_.functions.find(amount);
          function && vocabulary_.domain.functions[*function].arity == 0) {
        action_.cost_functions.push_back({FunctionId{*function}, {}});
        return;
      }
      action_.constant_cost += to_cost(scanner_, amount);
      if (action_.constant_cost <= kMaxActionCost) return;
      scanner_.fail(amount, fmt::format("this action costs more than the limit of {}", kMaxActionCost));
    }
    const Token head = scanner_.word("a function");
    if (head == "+") {
      while (!scanner_.accept(")")) read_amount();
    } else if (head == "-" || head == "*" || head == "/" || head == kTotalCost) {
      scanner_.refuse(head, "numeric expressions other than sums of numbers and static functions");
    } else {
      action_.cost_functions.push_back(formulas_.read_function_term(head));
    }
  }

  Scanner& scanner_;
  const Vocabulary& vocabulary_;
  Action action_;
  FormulaReader formulas_;
  std::vector<uint32_t> quantified_;  // From the enclosing `forall` effects.
  std::vector<Formula> conditions_;   // From the enclosing `when` effects.
};

}  // namespace

Action read_action(Scanner& scanner, const Vocabulary& vocabulary) {
  return ActionReader(scanner, vocabulary).read();
}

}  // namespace gander::pddl
