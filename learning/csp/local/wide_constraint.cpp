#include "learning/csp/local/wide_constraint.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>

#include "learning/csp/problem/moves.hpp"

namespace gander::csp {

bool WideConstraint::suits(const Problem& problem, size_t constraint) {
  constexpr size_t kMostTabulatedValues = 2000;
  const Kind kind = problem.constraint(constraint).kind;
  if (kind != Kind::linear && kind != Kind::all_different) return false;
  size_t values = 0;
  for (const Variable variable : problem.scope(constraint)) values += problem.domain_size(variable);
  return values > kMostTabulatedValues;
}

WideConstraint::WideConstraint(const Problem& problem, uint32_t constraint,
                               std::span<const Choice> assignment)
    : problem_(&problem), constraint_(constraint) {
  if (problem.constraint(constraint).kind == Kind::linear) {
    sum_ = &problem.linear(constraint);
  } else {
    number_values();
  }
  const auto scope = problem.scope(constraint);
  for (size_t place = 0; place < scope.size(); ++place) count(place, assignment[scope[place]], 1);
}

void WideConstraint::number_values() {
  boost::unordered_flat_map<int64_t, uint32_t> slot_of;
  for (const int64_t value : problem_->exceptions(constraint_)) slot_of.emplace(value, kExcepted);
  for (size_t place = 0; place < problem_->scope(constraint_).size(); ++place) {
    if (place > 0 && domain(place).data() == domain(place - 1).data()) {
      first_slot_.push_back(first_slot_.back());
      continue;
    }
    first_slot_.push_back(slots_.size());
    for (const int64_t value : domain(place))
      slots_.push_back(slot_of.try_emplace(value, slot_of.size() + 1).first->second);
  }
  takers_.resize(slot_of.size() + 1);
}

void WideConstraint::count(size_t place, Choice choice, int sign) {
  if (sum_ != nullptr) {
    total_ += sign * sum_->coefficients[place] * domain(place)[choice];
  } else if (slot(place, choice) != kExcepted) {
    int32_t& takers = takers_[slot(place, choice)];
    const int32_t others = sign > 0 ? takers++ : --takers;
    if (others > 0) surplus_ += sign;
  }
}

void WideConstraint::add_penalties(size_t place, Choice present, int64_t weight,
                                   std::span<int64_t> penalties) const {
  if (sum_ == nullptr) {
    for (Choice choice = 0; choice < penalties.size(); ++choice) {
      penalties[choice] += takers_[slot(place, choice)] > (choice == present ? 1 : 0) ? weight : 0;
    }
    return;
  }
  const auto values = domain(place);
  const int64_t factor = sum_->coefficients[place];
  const int64_t rest = total_ - factor * values[present];
  // The cap is on the change. On the distance, which many terms make large, it would leave all moves alike.
  const uint64_t now = distance_from(sum_->condition, total_);
  for (Choice choice = 0; choice < penalties.size(); ++choice) {
    const auto change =
        static_cast<int64_t>(distance_from(sum_->condition, rest + factor * values[choice]) - now);
    penalties[choice] += weight * std::clamp<int64_t>(change, -int64_t{kLargestViolation}, kLargestViolation);
  }
}

}  // namespace gander::csp
