#include "learning/csp/problem/check.hpp"

#include <boost/container/small_vector.hpp>

#include <algorithm>
#include <stdexcept>

namespace gander::csp {
namespace {

using Values = boost::container::small_vector<int64_t, 32>;

Values values_of(const Problem& problem, std::span<const Variable> scope,
                 std::span<const Choice> assignment) {
  Values values;
  for (const Variable variable : scope) values.push_back(problem.domain(variable)[assignment[variable]]);
  return values;
}

bool is_listed(const Table& table, std::span<const Variable> scope, std::span<const Choice> assignment) {
  const auto matches = [&](Variable variable, Choice cell) {
    return cell == kAnyChoice || cell == assignment[variable];
  };
  for (size_t start = 0; start < table.tuples.size(); start += scope.size()) {
    if (std::equal(scope.begin(), scope.end(), &table.tuples[start], matches)) return true;
  }
  return false;
}

}  // namespace

bool holds(const Problem& problem, size_t constraint, std::span<const Choice> assignment) {
  const auto scope = problem.scope(constraint);
  switch (problem.constraint(constraint).kind) {
    case Kind::clause: {
      const auto signs = problem.signs(constraint);
      bool is_met = false;
      for (size_t i = 0; i < scope.size(); ++i) is_met |= assignment[scope[i]] == signs[i];
      return is_met;
    }
    case Kind::equal:
      return assignment[scope[0]] == assignment[scope[1]];
    case Kind::not_equal:
      return assignment[scope[0]] != assignment[scope[1]];
    case Kind::binary_table:
      return problem.binary_table(constraint).from[0].allows(assignment[scope[0]], assignment[scope[1]]);
    case Kind::table: {
      const Table& table = problem.table(constraint);
      return is_listed(table, scope, assignment) == table.lists_allowed;
    }
    case Kind::linear: {
      const Linear& linear = problem.linear(constraint);
      const auto values = values_of(problem, scope, assignment);
      int64_t total = 0;
      for (size_t i = 0; i < scope.size(); ++i) total += linear.coefficients[i] * values[i];
      return linear.condition.admits(total);
    }
    case Kind::all_different: {
      auto values = values_of(problem, scope, assignment);
      const auto exceptions = problem.exceptions(constraint);
      const auto clash = [&](int64_t one, int64_t other) {
        return one == other && !std::ranges::binary_search(exceptions, one);
      };
      std::sort(values.begin(), values.end());
      return std::adjacent_find(values.begin(), values.end(), clash) == values.end();
    }
    case Kind::intension:
      break;
  }
  const auto values = values_of(problem, scope, assignment);
  return is_satisfied(problem.expression(constraint), {values.data(), values.size()});
}

Score score_of(const Problem& problem, std::span<const Choice> assignment) {
  if (assignment.size() != problem.variable_count())
    throw std::logic_error("an assignment has the wrong size");
  for (Variable variable = 0; variable < assignment.size(); ++variable) {
    if (assignment[variable] >= problem.domain_size(variable)) {
      throw std::logic_error("an assignment leaves a domain");
    }
  }
  Score score;
  for (size_t index = 0; index < problem.constraint_count(); ++index) {
    if (holds(problem, index, assignment)) continue;
    ++score.violated;
    if (const Constraint& constraint = problem.constraint(index); constraint.is_hard()) {
      ++score.hard_violated;
    } else {
      score.cost += constraint.weight;
    }
  }
  return score;
}

}  // namespace gander::csp
