#include "learning/csp/problem/moves.hpp"

#include <algorithm>

namespace gander::csp {
namespace {

Violation violation_of(const Condition& condition, int64_t total) {
  return std::min<uint64_t>(distance_from(condition, total), kLargestViolation);
}

}  // namespace

Violation MoveEvaluator::evaluate(size_t constraint, std::span<const Choice> assignment,
                                  std::span<Violation> after) {
  switch (problem_->constraint(constraint).kind) {
    case Kind::clause:
      return evaluate_clause(constraint, assignment, after.data());
    case Kind::equal:
    case Kind::not_equal:
    case Kind::binary_table:
      return evaluate_pair(constraint, assignment, after.data());
    case Kind::table:
      return evaluate_table(constraint, assignment, after.data());
    case Kind::linear:
      return evaluate_linear(constraint, assignment, after.data());
    case Kind::all_different:
      return evaluate_all_different(constraint, assignment, after.data());
    case Kind::intension:
      break;
  }
  return evaluate_intension(constraint, assignment, after.data());
}

Violation MoveEvaluator::evaluate_clause(size_t constraint, std::span<const Choice> assignment,
                                         Violation* after) const {
  const auto scope = problem_->scope(constraint);
  const auto signs = problem_->signs(constraint);
  uint32_t truths = 0;
  for (size_t i = 0; i < scope.size(); ++i) truths += assignment[scope[i]] == signs[i];
  for (size_t i = 0; i < scope.size(); ++i, after += 2) {
    after[signs[i]] = 0;
    after[1 - signs[i]] = truths == uint32_t{assignment[scope[i]] == signs[i]};
  }
  return truths == 0;
}

Violation MoveEvaluator::evaluate_pair(size_t constraint, std::span<const Choice> assignment,
                                       Violation* after) const {
  const auto scope = problem_->scope(constraint);
  const Kind kind = problem_->constraint(constraint).kind;
  const Violation* present = after + assignment[scope[0]];
  for (const size_t side : {0, 1}) {
    const uint32_t size = problem_->domain_size(scope[side]);
    const Choice other = assignment[scope[1 - side]];
    if (kind == Kind::binary_table) {
      const uint64_t* row = problem_->binary_table(constraint).from[1 - side].row(other);
      for (Choice choice = 0; choice < size; ++choice) after[choice] = ~row[choice / 64] >> (choice % 64) & 1;
    } else {
      std::fill_n(after, size, kind == Kind::equal);
      after[other] ^= 1;
    }
    after += size;
  }
  return *present;
}

// The violation of a list of allowed tuples is the number of places that differ from the nearest one.
Violation MoveEvaluator::evaluate_table(size_t constraint, std::span<const Choice> assignment,
                                        Violation* after) {
  const auto scope = problem_->scope(constraint);
  const Table& table = problem_->table(constraint);
  const uint32_t arity = scope.size();
  scratch_.assign(3 * arity, arity);
  uint32_t* const present = scratch_.data();
  uint32_t* const start = present + arity;
  uint32_t* const at_most = start + arity;  // For every choice of a position.
  uint32_t size = 0;
  for (uint32_t i = 0; i < arity; ++i) {
    present[i] = assignment[scope[i]];
    start[i] = size;
    size += problem_->domain_size(scope[i]);
  }
  std::fill_n(after, size, arity);
  uint32_t nearest = table.lists_allowed ? arity : 0;
  for (size_t first = 0; first < table.tuples.size(); first += arity) {
    const Choice* tuple = &table.tuples[first];
    uint32_t misses = 0;
    for (uint32_t i = 0; i < arity; ++i) misses += tuple[i] != present[i] && tuple[i] != kAnyChoice;
    if (misses > nearest + 1) continue;
    nearest = std::min(nearest, misses);
    for (uint32_t i = 0; i < arity; ++i) {
      if (tuple[i] == kAnyChoice) {
        at_most[i] = std::min(at_most[i], misses);
        continue;
      }
      const uint32_t elsewhere = misses - (tuple[i] != present[i]);
      at_most[i] = std::min(at_most[i], elsewhere + 1);
      after[start[i] + tuple[i]] = std::min(after[start[i] + tuple[i]], elsewhere);
    }
  }
  for (uint32_t i = 0; i < arity; ++i) {
    for (Violation& violation : std::span(after + start[i], problem_->domain_size(scope[i]))) {
      violation = std::min(violation, at_most[i]);
      if (!table.lists_allowed) violation = violation == 0;
    }
  }
  return after[present[0]];
}

Violation MoveEvaluator::evaluate_linear(size_t constraint, std::span<const Choice> assignment,
                                         Violation* after) const {
  const auto scope = problem_->scope(constraint);
  const auto& coefficients = problem_->linear(constraint).coefficients;
  const Condition condition = problem_->linear(constraint).condition;
  const auto term = [&](size_t i) {
    return coefficients[i] * problem_->domain(scope[i])[assignment[scope[i]]];
  };
  int64_t total = 0;
  for (size_t i = 0; i < scope.size(); ++i) total += term(i);
  for (size_t i = 0; i < scope.size(); ++i) {
    const int64_t rest = total - term(i);
    for (const int64_t value : problem_->domain(scope[i])) {
      *after++ = violation_of(condition, rest + coefficients[i] * value);
    }
  }
  return violation_of(condition, total);
}

// The violation is the number of variables that would have to give up their value.
Violation MoveEvaluator::evaluate_all_different(size_t constraint, std::span<const Choice> assignment,
                                                Violation* after) {
  const auto scope = problem_->scope(constraint);
  values_.clear();
  for (const Variable variable : scope) {
    const int64_t value = problem_->domain(variable)[assignment[variable]];
    if (!std::ranges::binary_search(problem_->exceptions(constraint), value)) values_.push_back(value);
  }
  std::ranges::sort(values_);
  Violation surplus = 0;
  for (size_t i = 1; i < values_.size(); ++i) surplus += values_[i] == values_[i - 1];
  const int64_t* counted = nullptr;  // The domain for whose values `scratch_` counts the takers.
  for (const Variable variable : scope) {
    const auto domain = problem_->domain(variable);
    if (domain.data() != counted) {
      counted = domain.data();
      scratch_.assign(domain.size(), 0);
      auto taken = values_.begin();
      for (size_t choice = 0; choice < domain.size(); ++choice) {
        for (; taken != values_.end() && *taken <= domain[choice]; ++taken) {
          scratch_[choice] += *taken == domain[choice];
        }
      }
    }
    const Violation without = surplus - (scratch_[assignment[variable]] > 1);
    for (size_t choice = 0; choice < domain.size(); ++choice)
      after[choice] = without + (scratch_[choice] > 0);
    after[assignment[variable]] = surplus;
    after += domain.size();
  }
  return surplus;
}

Violation MoveEvaluator::evaluate_intension(size_t constraint, std::span<const Choice> assignment,
                                            Violation* after) {
  const auto scope = problem_->scope(constraint);
  const auto expression = problem_->expression(constraint);
  const Violation* present = after + assignment[scope[0]];
  values_.clear();
  for (const Variable variable : scope) values_.push_back(problem_->domain(variable)[assignment[variable]]);
  for (size_t i = 0; i < scope.size(); ++i) {
    const int64_t kept = values_[i];
    for (const int64_t value : problem_->domain(scope[i])) {
      values_[i] = value;
      *after++ = !is_satisfied(expression, values_);
    }
    values_[i] = kept;
  }
  return *present;
}

}  // namespace gander::csp
