#include "planner/state/conjunction.hpp"

#include <algorithm>
#include <numeric>

namespace gander::planner {
namespace {

using Kind = pddl::Formula::Kind;

template <class Item>
void extend(std::vector<Item>& items, const std::vector<Item>& more) {
  items.insert(items.end(), more.begin(), more.end());
}

void add_alternatives(const pddl::Formula& formula, bool positive, std::vector<Conjunction>& out);

void add_conjuncts(const pddl::Formula& formula, bool positive, Conjunction& out) {
  const bool is_junction = formula.kind == Kind::conjunction || formula.kind == Kind::disjunction;
  if (formula.kind == Kind::atom) {
    out.literals.push_back({formula.atom, positive});
  } else if (formula.kind == Kind::equality) {
    out.equalities.push_back({formula.atom.terms[0], formula.atom.terms[1], positive});
  } else if (formula.kind == Kind::negation) {
    add_conjuncts(formula.children[0], !positive, out);
  } else if (is_junction &&
             ((formula.kind == Kind::conjunction) == positive || formula.children.size() == 1)) {
    for (const pddl::Formula& child : formula.children) add_conjuncts(child, positive, out);
  } else {
    const bool is_universal = formula.kind == (positive ? Kind::forall : Kind::exists);
    Disjunction disjunction{.positive = !is_universal};
    add_alternatives(formula, positive != is_universal, disjunction.alternatives);
    out.nested.push_back(std::move(disjunction));
  }
}

void add_alternatives(const pddl::Formula& formula, bool positive, std::vector<Conjunction>& out) {
  if (formula.kind == Kind::negation) {
    add_alternatives(formula.children[0], !positive, out);
  } else if (formula.kind == (positive ? Kind::disjunction : Kind::conjunction)) {
    for (const pddl::Formula& child : formula.children) add_alternatives(child, positive, out);
  } else if (formula.kind == (positive ? Kind::exists : Kind::forall)) {
    const size_t first = out.size();
    add_alternatives(formula.children[0], positive, out);
    for (size_t index = first; index < out.size(); ++index) extend(out[index].variables, formula.variables);
  } else {
    add_conjuncts(formula, positive, out.emplace_back());
  }
}

}  // namespace

void Conjunction::append(const Conjunction& other) {
  extend(variables, other.variables);
  extend(literals, other.literals);
  extend(equalities, other.equalities);
  extend(nested, other.nested);
}

Conjunction to_conjunction(const pddl::Formula& formula) {
  Conjunction conjunction;
  add_conjuncts(formula, true, conjunction);
  return conjunction;
}

std::vector<Conjunction> to_alternatives(const pddl::Formula& formula) {
  std::vector<Conjunction> alternatives;
  add_alternatives(formula, true, alternatives);
  return alternatives;
}

std::vector<Conjunction> multiplied_out(std::vector<Conjunction> alternatives) {
  constexpr size_t kMaxAlternatives = 48;
  for (size_t next = 0; next < alternatives.size();) {
    std::vector<Disjunction>& nested = alternatives[next].nested;
    const auto inner = std::ranges::find_if(nested, [&](const Disjunction& part) {
      return part.positive && alternatives.size() + part.alternatives.size() <= kMaxAlternatives;
    });
    if (inner == nested.end()) {
      ++next;
      continue;
    }
    std::vector<Conjunction> parts = std::move(inner->alternatives);
    nested.erase(inner);
    for (Conjunction& part : parts) part.append(alternatives[next]);
    alternatives.erase(alternatives.begin() + next);
    extend(alternatives, parts);
  }
  return alternatives;
}

void for_each_literal(const Conjunction& conjunction, FunctionRef<void(const pddl::Literal&)> visit) {
  for (const pddl::Literal& literal : conjunction.literals) visit(literal);
  for (const Disjunction& disjunction : conjunction.nested) {
    for (const Conjunction& alternative : disjunction.alternatives) for_each_literal(alternative, visit);
  }
}

void for_each_term(const Conjunction& conjunction, FunctionRef<void(pddl::Term)> visit) {
  for (const pddl::Literal& literal : conjunction.literals) std::ranges::for_each(literal.atom.terms, visit);
  for (const Equality& equality : conjunction.equalities) {
    visit(equality.left);
    visit(equality.right);
  }
  for (const Disjunction& disjunction : conjunction.nested) {
    for (const Conjunction& alternative : disjunction.alternatives) for_each_term(alternative, visit);
  }
}

Conjunction relaxed(const Conjunction& conjunction, const pddl::Domain& domain) {
  const auto is_static = [&](const pddl::Literal& literal) {
    return domain.predicates[literal.atom.predicate].is_static;
  };
  Conjunction result = conjunction;
  std::erase_if(result.literals,
                [&](const auto& literal) { return !literal.positive && !is_static(literal); });
  std::erase_if(result.nested, [&](const Disjunction& disjunction) {
    bool changes = false;
    for (const Conjunction& alternative : disjunction.alternatives) {
      for_each_literal(alternative, [&](const pddl::Literal& literal) { changes |= !is_static(literal); });
    }
    return changes;
  });
  return result;
}

std::vector<uint32_t> first_variables(uint32_t count) {
  std::vector<uint32_t> variables(count);
  std::iota(variables.begin(), variables.end(), 0);
  return variables;
}

std::vector<uint32_t> variables_of(const pddl::Atom& atom) {
  std::vector<uint32_t> variables;
  for (const pddl::Term term : atom.terms) {
    if (term.is_variable && std::ranges::count(variables, term.index) == 0) variables.push_back(term.index);
  }
  return variables;
}

}  // namespace gander::planner
