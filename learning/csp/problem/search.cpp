#include "learning/csp/problem/search.hpp"

#include <utility>

namespace gander::csp {

Incumbent::Incumbent(const Problem& problem, int64_t enough, Listener on_improvement)
    : problem_(&problem), enough_(enough), on_improvement_(std::move(on_improvement)) {}

Score Incumbent::offer(std::span<const Choice> assignment) {
  const Score score = score_of(*problem_, assignment);
  if (has_assignment_ && !score.is_better_than(score_)) return score;
  has_assignment_ = true;
  assignment_.assign(assignment.begin(), assignment.end());
  score_ = score;
  if (on_improvement_) on_improvement_(assignment_, score_);
  return score;
}

}  // namespace gander::csp
