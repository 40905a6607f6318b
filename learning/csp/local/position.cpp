#include "learning/csp/local/position.hpp"

#include <stdexcept>

namespace gander::csp {
namespace {

Tally tally_of(const Score& score) {
  return {static_cast<int64_t>(score.hard_violated), score.cost};
}

}  // namespace

Position::Position(const Problem& problem, Random& random)
    : now_(problem.variable_count()), is_changed_(problem.variable_count()) {
  for (Variable variable = 0; variable < now_.size(); ++variable) {
    now_[variable] = random.below(problem.domain_size(variable));
  }
  best_ = now_;
}

bool Position::keep(Tally tally, const Incumbent& incumbent) {
  for (const Variable variable : changed_) {
    best_[variable] = now_[variable];
    is_changed_[variable] = 0;
  }
  changed_.clear();
  best_tally_ = tally;
  return incumbent.is_enough(tally.hard_violated, tally.cost);
}

void Position::report(Incumbent& incumbent) const {
  if (incumbent.has_assignment() && best_tally_ >= tally_of(incumbent.score())) return;
  if (tally_of(incumbent.offer(best_)) != best_tally_) {
    throw std::logic_error("local search has miscounted its violations");
  }
}

}  // namespace gander::csp
