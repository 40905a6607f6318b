#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "pddl/names.hpp"
#include "pddl/scanner.hpp"
#include "pddl/task.hpp"
#include "pddl/vocabulary.hpp"

namespace gander::pddl {

// Reads the conditions and terms of one action, rule or goal, and numbers its variables.
class FormulaReader {
 public:
  FormulaReader(Scanner& scanner, const Vocabulary& vocabulary, std::vector<Variable>& variables)
      : scanner_(scanner), vocabulary_(vocabulary), variables_(variables) {}

  // Reads a typed list and its ')'. The variables hide others of the same name until they are unbound.
  std::vector<uint32_t> bind_variables();
  void unbind_variables(size_t count);

  Formula read_formula();

  // These read what follows a name, up to and including the ')'.
  Atom read_atom(Token name);
  FunctionTerm read_function_term(Token name);

 private:
  static constexpr uint32_t kUnbound = UINT32_MAX;

  void read_quantifier(Formula& formula);
  void read_operands(Formula& formula, Token keyword);
  Atom read_equality(Token keyword);
  std::vector<Term> read_terms(Token name, uint32_t arity);
  uint32_t resolve_variable(Token name) const;

  Scanner& scanner_;
  const Vocabulary& vocabulary_;
  std::vector<Variable>& variables_;
  Names variable_names_{"variable"};
  std::vector<uint32_t> meanings_;                     // By name, the variable that it stands for now.
  std::vector<std::pair<uint32_t, uint32_t>> hidden_;  // For each bound name, what it stood for before.
};

// Fails for a name in the place of a predicate. It may be the keyword of a feature that is not supported.
[[noreturn]] void fail_at_predicate(const Scanner& scanner, const Vocabulary& vocabulary, Token name);

}  // namespace gander::pddl
