#include <algorithm>

#include "learning/csp/local/annealing.hpp"
#include "learning/csp/local/clause_state.hpp"
#include "learning/csp/local/engines.hpp"

namespace gander::csp {
namespace {

// A hard clause weighs as much as the heaviest soft one and a half.
class ClauseLandscape : public ClauseState {
 public:
  ClauseLandscape(const Problem& problem, Random& random) : ClauseState(problem, random) {
    int64_t largest = 0;
    for (const Constraint& clause : problem.constraints()) largest = std::max(largest, clause.weight);
    // Huge weights are scaled down, so that no gain overflows.
    const int64_t divisor = 1 + (largest >> 30);
    for (uint32_t clause = 0; clause < problem.constraint_count(); ++clause) {
      const Constraint& constraint = problem.constraint(clause);
      add_weight(clause, constraint.is_hard() ? 1 + largest / divisor * 3 / 2 : constraint.weight / divisor,
                 [](Variable) {});
    }
  }

  uint64_t flip(Variable variable) {
    return 3 + ClauseState::flip(variable, [](Variable) {}) / 3;
  }
};

}  // namespace

std::unique_ptr<Engine> make_clause_annealing(const Problem& problem, uint64_t seed) {
  return std::make_unique<Annealing<ClauseLandscape>>(problem, seed);
}

}  // namespace gander::csp
