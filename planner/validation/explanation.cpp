#include "planner/validation/explanation.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace gander::planner::validation {
namespace {

using pddl::Formula;
using Kind = Formula::Kind;

// Descends to the first false conjunct, and binds the variables of each `forall` to a counterexample.
const Formula* find_false_part(Evaluator& evaluator, const Formula* formula) {
  while (formula->kind == Kind::conjunction || formula->kind == Kind::forall) {
    if (formula->kind == Kind::forall) {
      evaluator.search({&formula->children.front(), false}, formula->variables, [] { return true; });
    }
    formula = &*std::ranges::find_if(formula->children,
                                     [&](const Formula& child) { return !evaluator.holds(child); });
  }
  return formula;
}

class Writer {
 public:
  Writer(const pddl::Task& task, const std::vector<pddl::Variable>& variables, const Evaluator& evaluator)
      : task_(task), variables_(variables), evaluator_(evaluator), is_quantified_(variables.size()) {}

  std::string write(const Formula& formula) && {
    append(formula);
    return std::move(text_);
  }

 private:
  static constexpr size_t kLongEnough = 400;

  std::string_view head(const Formula& formula) const {
    switch (formula.kind) {
      case Kind::equality:
        return "=";
      case Kind::negation:
        return "not";
      case Kind::conjunction:
        return "and";
      case Kind::disjunction:
        return "or";
      case Kind::exists:
        return "exists";
      case Kind::forall:
        return "forall";
      case Kind::atom:
        break;
    }
    return task_.domain->predicates[formula.atom.predicate].name;
  }

  void append(const Formula& formula) {
    text_ += '(';
    text_ += head(formula);
    if (formula.kind == Kind::exists || formula.kind == Kind::forall) append_variables(formula.variables);
    for (const pddl::Term term : formula.atom.terms) {
      const bool is_open = term.is_variable && is_quantified_[term.index];
      text_ += ' ';
      text_ += is_open ? variables_[term.index].name : task_.objects[evaluator_.value(term)].name;
    }
    for (const Formula& child : formula.children) {
      text_ += ' ';
      if (text_.size() > kLongEnough) {
        text_ += "...";
        break;
      }
      append(child);
    }
    text_ += ')';
  }

  void append_variables(const std::vector<uint32_t>& bound) {
    text_ += " (";
    for (const uint32_t variable : bound) {
      is_quantified_[variable] = true;
      text_ += fmt::format("{}{} - {}", variable == bound.front() ? "" : " ", variables_[variable].name,
                           describe_types(*task_.domain, variables_[variable].types));
    }
    text_ += ')';
  }

  const pddl::Task& task_;
  const std::vector<pddl::Variable>& variables_;
  const Evaluator& evaluator_;
  std::vector<bool> is_quantified_;  // By variable.
  std::string text_;
};

}  // namespace

std::string describe_false_part(const pddl::Task& task, const std::vector<pddl::Variable>& variables,
                                Evaluator& evaluator, const Formula& formula) {
  return Writer(task, variables, evaluator).write(*find_false_part(evaluator, &formula));
}

std::string describe_types(const pddl::Domain& domain, const std::vector<pddl::TypeId>& types) {
  if (types.size() == 1) return domain.types[types.front()].name;
  std::string text = "(either";
  for (const pddl::TypeId type : types) text += ' ' + domain.types[type].name;
  return text + ')';
}

}  // namespace gander::planner::validation
