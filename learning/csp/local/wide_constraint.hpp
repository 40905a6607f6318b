#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "learning/csp/problem/problem.hpp"

namespace gander::csp {

// A sum or an `all_different` over so many values that no move could update a penalty for each. It keeps only
// its total, or how often each value is taken, and prices the moves of one variable when asked.
// A place is a position in its scope.
class WideConstraint {
 public:
  static bool suits(const Problem& problem, size_t constraint);
  WideConstraint(const Problem& problem, uint32_t constraint, std::span<const Choice> assignment);

  uint32_t constraint() const { return constraint_; }
  bool is_violated() const { return sum_ != nullptr ? !sum_->condition.admits(total_) : surplus_ > 0; }
  // Whether moving the variable at this place could lessen a violation.
  bool may_be_to_blame(size_t place, Choice present) const {
    return sum_ != nullptr || takers_[slot(place, present)] > 1;
  }

  void move(size_t place, Choice from, Choice to) {
    count(place, from, -1);
    count(place, to, 1);
  }
  // Adds the weighted violation after each move of one variable, less an amount that is the same for all.
  void add_penalties(size_t place, Choice present, int64_t weight, std::span<int64_t> penalties) const;

 private:
  static constexpr uint32_t kExcepted =
      0;  // The slot of the values that may repeat. Nobody counts as its taker.

  std::span<const int64_t> domain(size_t place) const {
    return problem_->domain(problem_->scope(constraint_)[place]);
  }
  uint32_t slot(size_t place, Choice choice) const { return slots_[first_slot_[place] + choice]; }
  void number_values();
  void count(size_t place, Choice choice, int sign);

  const Problem* problem_;
  uint32_t constraint_;

  const Linear* sum_ = nullptr;
  int64_t total_ = 0;

  std::vector<uint32_t> first_slot_;  // By place.
  std::vector<uint32_t> slots_;       // By choice. Equal values have the same slot in all domains.
  std::vector<int32_t> takers_;       // By slot.
  int64_t surplus_ = 0;               // The variables that would have to give up their value.
};

}  // namespace gander::csp
