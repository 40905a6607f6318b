#include "learning/csp/problem/search.hpp"

#include <algorithm>
#include <cmath>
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

uint64_t values_in_scopes(const Problem& problem) {
  uint64_t values = 0;
  for (size_t index = 0; index < problem.constraint_count(); ++index) {
    for (const Variable variable : problem.scope(index)) values += problem.domain_size(variable);
  }
  return values;
}

uint64_t default_work(const Problem& problem, bool seeks_optimum) {
  const uint64_t size = values_in_scopes(problem);
  constexpr uint64_t kLeast = Budget::kPerSecond / 10;
  if (!seeks_optimum) return std::clamp(size * 100'000, kLeast, 10 * Budget::kPerSecond);
  // A unit of work takes ever longer once a problem outgrows the caches, so a large one gets fewer.
  const double slowdown = std::sqrt(std::max(1.0, static_cast<double>(size) / 100'000));
  const auto most = static_cast<uint64_t>(4 * Budget::kPerSecond / slowdown);
  return std::clamp(size * 5000, kLeast, std::max(most, kLeast + size));
}

}  // namespace gander::csp
