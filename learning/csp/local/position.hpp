#pragma once

#include <cstdint>
#include <vector>

#include "base/random.hpp"
#include "learning/csp/problem/search.hpp"

namespace gander::csp {

// An engine's own count of how good its assignment is.
struct Tally {
  int64_t hard_violated = 0;
  int64_t cost = 0;

  void add(const Constraint& constraint, int sign) {
    if (constraint.is_hard()) {
      hard_violated += sign;
    } else {
      cost += sign * constraint.weight;
    }
  }
  auto operator<=>(const Tally&) const = default;
};

// The assignment that an engine stands on, and the best that it has passed.
class Position {
 public:
  // Starts at random.
  Position(const Problem& problem, Random& random);

  const Assignment& assignment() const { return now_; }
  Choice operator[](Variable variable) const { return now_[variable]; }
  void set(Variable variable, Choice choice) {
    now_[variable] = choice;
    if (is_changed_[variable] != 0) return;
    is_changed_[variable] = 1;
    changed_.push_back(variable);
  }

  // Takes note of the present assignment. Returns true if it is good enough to stop at.
  bool note(Tally tally, const Incumbent& incumbent) { return tally < best_tally_ && keep(tally, incumbent); }

  // Offers the best assignment if it is news. Throws if the engine has miscounted.
  void report(Incumbent& incumbent) const;

 private:
  bool keep(Tally tally, const Incumbent& incumbent);

  Assignment now_;
  Assignment best_;
  Tally best_tally_{INT64_MAX, 0};
  // Where `now_` may differ from `best_`. A long descent then costs no more to record than to make.
  std::vector<Variable> changed_;
  std::vector<uint32_t> is_changed_;
};

}  // namespace gander::csp
