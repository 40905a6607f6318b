#include "pddl/formula_reader.hpp"

#include <algorithm>
#include <initializer_list>

namespace gander::pddl {
namespace {

using Kind = Formula::Kind;

constexpr std::string_view kNumericConditions = "numeric conditions (numeric fluents)";

bool is_among(Token name, std::initializer_list<std::string_view> keywords) {
  return std::ranges::find(keywords, name) != keywords.end();
}

void negate(Formula& formula) {
  Formula negation{.kind = Kind::negation};
  negation.children.push_back(std::move(formula));
  formula = std::move(negation);
}

}  // namespace

std::vector<uint32_t> FormulaReader::bind_variables() {
  std::vector<uint32_t> bound;
  const size_t first = variables_.size();
  read_typed_list(scanner_, Declares::variables,
                  [&](std::span<const Token> names, std::span<const Token> types) {
                    const std::vector<TypeId> ids = resolve_types(scanner_, vocabulary_, types);
                    for (const Token name : names) {
                      const uint32_t id = variable_names_.add(name);
                      if (id == meanings_.size()) meanings_.push_back(kUnbound);
                      if (meanings_[id] != kUnbound && meanings_[id] >= first) {
                        scanner_.fail(name, "the variable " + quote(name) + " is declared twice");
                      }
                      bound.push_back(variables_.size());
                      hidden_.emplace_back(id, std::exchange(meanings_[id], bound.back()));
                      variables_.push_back({std::string(name), ids});
                    }
                  });
  scanner_.close();
  return bound;
}

void FormulaReader::unbind_variables(size_t count) {
  for (; count > 0; --count) {
    meanings_[hidden_.back().first] = hidden_.back().second;
    hidden_.pop_back();
  }
}

Formula FormulaReader::read_formula() {
  Formula formula;
  scanner_.open("'(' to start a condition");
  if (scanner_.accept(")")) return formula;
  const Token head = scanner_.word("a predicate or a keyword such as 'and'");
  if (is_among(head, {"and", "or", "not", "imply"})) {
    read_operands(formula, head);
  } else if (head == "exists" || head == "forall") {
    formula.kind = head == "exists" ? Kind::exists : Kind::forall;
    read_quantifier(formula);
  } else {
    formula.kind = head == "=" ? Kind::equality : Kind::atom;
    formula.atom = head == "=" ? read_equality(head) : read_atom(head);
  }
  return formula;
}

void FormulaReader::read_operands(Formula& formula, Token keyword) {
  formula.kind = keyword == "and" ? Kind::conjunction : keyword == "not" ? Kind::negation : Kind::disjunction;
  while (!scanner_.accept(")")) formula.children.push_back(read_formula());
  if (keyword == "and" || keyword == "or") return;
  const size_t arity = keyword == "not" ? 1 : 2;
  if (formula.children.size() != arity) {
    scanner_.fail(keyword, describe_wrong_arity(keyword, arity, formula.children.size()));
  }
  if (keyword == "imply") negate(formula.children.front());
}

void FormulaReader::read_quantifier(Formula& formula) {
  scanner_.open("a list of variables");
  formula.variables = bind_variables();
  formula.children.push_back(read_formula());
  unbind_variables(formula.variables.size());
  scanner_.close();
}

Atom FormulaReader::read_equality(Token keyword) {
  const Token first = scanner_.peek();
  while (!scanner_.at_close()) {
    const Token term = scanner_.take();
    if (term == "(" || (to_number(term) && !vocabulary_.objects.find(term))) {
      scanner_.refuse(keyword, kNumericConditions);
    }
  }
  scanner_.return_to(first);
  return {.terms = read_terms(keyword, 2)};
}

Atom FormulaReader::read_atom(Token name) {
  const std::optional<uint32_t> predicate = vocabulary_.predicates.find(name);
  if (!predicate) fail_at_predicate(scanner_, vocabulary_, name);
  return {PredicateId{*predicate}, read_terms(name, vocabulary_.domain.predicates[*predicate].arity)};
}

FunctionTerm FormulaReader::read_function_term(Token name) {
  const FunctionId function{vocabulary_.functions.resolve(scanner_, name)};
  return {function, read_terms(name, vocabulary_.domain.functions[function].arity)};
}

std::vector<Term> FormulaReader::read_terms(Token name, uint32_t arity) {
  std::vector<Term> terms;
  while (!scanner_.accept(")")) {
    const Token term = scanner_.word("an argument or ')'");
    const bool is_variable = term.starts_with('?');
    terms.push_back(
        {is_variable, is_variable ? resolve_variable(term) : vocabulary_.objects.resolve(scanner_, term)});
  }
  if (terms.size() != arity) scanner_.fail(name, describe_wrong_arity(name, arity, terms.size()));
  return terms;
}

uint32_t FormulaReader::resolve_variable(Token name) const {
  if (const auto id = variable_names_.find(name); id && meanings_[*id] != kUnbound) return meanings_[*id];
  std::vector<std::string_view> visible;
  visible.reserve(hidden_.size());
  for (const auto& [id, before] : hidden_) visible.emplace_back(variables_[meanings_[id]].name);
  scanner_.fail(name, describe_unknown("variable", name, visible));
}

void fail_at_predicate(const Scanner& scanner, const Vocabulary& vocabulary, Token name) {
  if (is_among(name, {"<", "<=", ">", ">="})) scanner.refuse(name, kNumericConditions);
  if (is_among(name, {"assign", "decrease", "scale-up", "scale-down"})) {
    scanner.refuse(name, "numeric effects (numeric fluents)");
  }
  if (name == "preference") scanner.refuse(name, "preferences");
  if (name == "probabilistic") scanner.refuse(name, "probabilistic effects");
  if (name == "oneof") scanner.refuse(name, "nondeterministic effects and states");
  if (is_among(name, {"and", "or", "not", "imply", "exists", "forall", "when", "increase", "="})) {
    scanner.fail(name, quote(name) + " is not allowed here");
  }
  scanner.fail(name, vocabulary.predicates.describe_unknown(name));
}

}  // namespace gander::pddl
