#pragma once

#include <algorithm>
#include <functional>
#include <set>
#include <vector>

#include "base/random.hpp"
#include "learning/csp/problem/builder.hpp"
#include "learning/csp/problem/check.hpp"

namespace gander::csp {

// Calls `visit` with every assignment.
inline void for_each_assignment(const Problem& problem, const std::function<void(const Assignment&)>& visit) {
  Assignment assignment(problem.variable_count());
  for (Variable carry = 0;; carry = 0) {
    visit(assignment);
    while (carry < assignment.size() && ++assignment[carry] == problem.domain_size(carry))
      assignment[carry++] = 0;
    if (carry == assignment.size()) return;
  }
}

// A small problem with untidy constraints, each of which is also kept as a plain function of the values.
class RandomProblem {
 public:
  enum class Family { mixed, clauses, cut, colouring, pairs, wide };
  using Values = std::vector<int64_t>;

  RandomProblem(uint64_t seed, Family family, double soft_share) : random_(seed), soft_share_(soft_share) {
    add_variables(family);
    const int count = random_.between(0, family == Family::mixed || family == Family::wide ? 6 : 25);
    for (int i = 0; i < count; ++i) {
      weight_ = random_.chance(soft_share_) ? random_.between(0, 9) : kHard;
      add_constraint(family);
    }
  }

  const Problem& problem() const { return builder_.problem(); }

  Score plain_score(const Assignment& assignment) const {
    Values values;
    for (Variable variable = 0; variable < assignment.size(); ++variable) {
      values.push_back(problem().domain(variable)[assignment[variable]]);
    }
    Score score;
    for (const auto& [weight, is_met] : rules_) {
      if (is_met(values)) continue;
      ++score.violated;
      score.hard_violated += weight == kHard;
      score.cost += std::max<int64_t>(weight, 0);
    }
    return score;
  }

 private:
  void add_variables(Family family) {
    if (family == Family::clauses || family == Family::cut) {
      builder_.add_variables(random_.between(1, 8), 2);
    } else if (family == Family::colouring) {
      builder_.add_variables(random_.between(2, 6), random_.between(1, 3));
    } else if (family == Family::wide) {
      for (int i = 0; i < 2; ++i) builder_.add_variables(1, random_.between(30, 70));
    } else {
      for (int i = random_.between(1, 3); i > 0; --i) {
        Values domain(random_.between(1, 4));
        for (int64_t& value : domain) value = any_value();
        builder_.add_variables(random_.between(1, 2), domain);
      }
    }
  }

  void add_constraint(Family family) {
    if (family == Family::clauses) return add_clause();
    if (family == Family::colouring) return add_comparison(false);
    if (family == Family::cut) return add_comparison(random_.chance(0.3));
    if (family == Family::pairs) return add_table(2);
    const uint32_t kind = random_.below(5);
    if (kind == 0) add_comparison(random_.chance(0.3));
    if (kind == 1) add_table(random_.between(1, 4));
    if (kind == 2) add_linear();
    if (kind == 3) add_all_different();
    if (kind == 4) add_intension();
  }

  int64_t any_value() { return random_.between(-2, 3); }

  // Now and then it names a variable twice.
  std::vector<Variable> any_scope(size_t size) {
    std::vector<Variable> scope;
    while (scope.size() < size) {
      const Variable variable = random_.below(problem().variable_count());
      if (std::ranges::count(scope, variable) == 0 || random_.chance(0.02)) scope.push_back(variable);
    }
    return scope;
  }

  void add_clause() {
    std::vector<Literal> literals;
    for (const Variable variable : any_scope(random_.chance(0.01) ? 0 : random_.between(1, 4))) {
      literals.push_back({variable, random_.chance(0.5)});
    }
    builder_.add_clause(literals, weight_);
    rules_.emplace_back(weight_, [=](const Values& x) {
      return std::ranges::any_of(literals, [&](Literal one) { return x[one.variable] == one.is_positive; });
    });
  }

  void add_comparison(bool wants_equal) {
    const auto pair = any_scope(2);
    (builder_.*(wants_equal ? &ProblemBuilder::add_equal : &ProblemBuilder::add_not_equal))(pair[0], pair[1],
                                                                                            weight_);
    rules_.emplace_back(weight_, [=](const Values& x) { return (x[pair[0]] == x[pair[1]]) == wants_equal; });
  }

  void add_table(size_t arity) {
    const auto scope = any_scope(arity);
    const bool lists_allowed = random_.chance(0.4);
    std::vector<Cell> cells(arity * random_.between(0, lists_allowed ? 20 : 3));
    for (size_t i = 0; i < cells.size(); ++i) {
      if (random_.chance(0.15)) continue;
      cells[i] = random_.chance(0.1) ? any_value() : random_.pick(problem().domain(scope[i % arity]));
    }
    builder_.add_table(scope, cells, lists_allowed, weight_);
    rules_.emplace_back(weight_, [=](const Values& x) {
      for (size_t start = 0; start < cells.size(); start += arity) {
        size_t i = 0;
        while (i < arity && cells[start + i].value_or(x[scope[i]]) == x[scope[i]]) ++i;
        if (i == arity) return lists_allowed;
      }
      return !lists_allowed;
    });
  }

  void add_linear() {
    const auto scope = any_scope(random_.between(1, 4));
    Values factors(scope.size());
    for (int64_t& factor : factors) factor = random_.between(-3, 3);
    Condition condition{.is_negated = random_.chance(0.2)};
    if (random_.chance(0.7)) condition.low = any_value();
    if (random_.chance(0.7)) condition.high = any_value() + 2;
    builder_.add_linear(scope, factors, condition, weight_);
    rules_.emplace_back(weight_, [=](const Values& x) {
      int64_t total = 0;
      for (size_t i = 0; i < scope.size(); ++i) total += factors[i] * x[scope[i]];
      return (total < condition.low || total > condition.high) == condition.is_negated;
    });
  }

  void add_all_different() {
    const auto scope = any_scope(random_.between(1, std::min<int>(4, problem().variable_count() + 1)));
    const bool has_repeats = std::set(scope.begin(), scope.end()).size() < scope.size();
    const Values exceptions = !has_repeats && random_.chance(0.3) ? Values{any_value()} : Values{};
    builder_.add_all_different(scope, exceptions, weight_);
    rules_.emplace_back(weight_, [=](const Values& x) {
      std::set<int64_t> seen;
      return std::ranges::all_of(scope, [&](Variable variable) {
        return std::ranges::count(exceptions, x[variable]) > 0 || seen.insert(x[variable]).second;
      });
    });
  }

  void add_intension() {
    const auto v = any_scope(3);
    const std::vector<Term> terms{{Operator::variable, v[0]},
                                  {Operator::variable, v[1]},
                                  {Operator::distance, 2},
                                  {Operator::variable, v[2]},
                                  {Operator::at_most, 2}};
    builder_.add_intension(terms, weight_);
    rules_.emplace_back(weight_, [=](const Values& x) { return std::abs(x[v[0]] - x[v[1]]) <= x[v[2]]; });
  }

  Random random_;
  double soft_share_;
  ProblemBuilder builder_;
  int64_t weight_ = kHard;
  std::vector<std::pair<int64_t, std::function<bool(const Values&)>>> rules_;
};

}  // namespace gander::csp
