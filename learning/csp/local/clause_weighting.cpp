#include <algorithm>
#include <cmath>
#include <utility>

#include "learning/csp/local/clause_state.hpp"
#include "learning/csp/local/engines.hpp"

namespace gander::csp {
namespace {

double mean_soft_weight(const Problem& problem) {
  int64_t total = 0;
  int64_t count = 0;
  for (const Constraint& clause : problem.constraints()) {
    if (clause.weight <= 0) continue;
    total += clause.weight;
    ++count;
  }
  return count > 0 ? static_cast<double>(total) / static_cast<double>(count) : 1;
}

// Greedy descent under clause weights that rise wherever it gets stuck, and fade again. Formulas with only
// hard clauses follow Thornton's PAWS. With soft clauses, the weights push towards cheaper assignments while
// the hard clauses hold, and back when they do not.
class ClauseWeighting final : public Engine {
 public:
  ClauseWeighting(const Problem& problem, uint64_t seed)
      : problem_(problem),
        random_(seed),
        state_(problem, random_),
        units_(problem.constraint_count()),
        is_promising_(problem.variable_count()),
        flipped_at_(problem.variable_count()) {
    const double mean = mean_soft_weight(problem);
    has_soft_ = !std::ranges::all_of(problem.constraints(), &Constraint::is_hard);
    for (uint32_t clause = 0; clause < units_.size(); ++clause) {
      const Constraint& constraint = problem.constraint(clause);
      const double relative = constraint.is_hard() ? 1 : static_cast<double>(constraint.weight) / mean;
      units_[clause] = static_cast<int64_t>(std::ceil(kUnit * relative));
      add_weight(clause, floor(clause));
    }
  }

  bool search(Turn& turn, Incumbent& incumbent) override {
    while (!state_.position().note(state_.tally(), incumbent) && has_violations() && !turn.is_over()) {
      Variable variable = best_promising();
      if (variable == kNone) variable = has_soft_ ? escape_with_costs(turn) : escape(turn);
      if (variable == kNone) continue;
      turn.spend(8 + state_.flip(variable, [this](Variable risen) { consider(risen); }) / 3);
      flipped_at_[variable] = ++clock_;
      turn.step();
    }
    state_.position().report(incumbent);
    return has_violations();
  }

 private:
  static constexpr Variable kNone = ~Variable{0};
  static constexpr int64_t kUnit = 1024;
  static constexpr size_t kSamples = 24;
  static constexpr double kSidewaysChance = 0.75;
  static constexpr double kRandomChance = 0.01;
  static constexpr uint64_t kRaisesPerFade = 10;
  static constexpr uint64_t kSoftRaisesPerFade = 3;
  static constexpr int64_t kUnitsInSoftFloor = 5;

  bool has_violations() const { return !state_.violated_hard().empty() || !state_.violated_soft().empty(); }

  void consider(Variable variable) {
    if (state_.gains()[variable] <= 0 || is_promising_[variable] != 0) return;
    is_promising_[variable] = 1;
    promising_.push_back(variable);
  }

  void add_weight(uint32_t clause, int64_t change) {
    state_.add_weight(clause, change, [this](Variable risen) { consider(risen); });
  }

  // The higher gain wins, and then the variable that has waited longer.
  Variable better(Variable one, Variable other) const {
    const auto gains = state_.gains();
    if (one == kNone) return other;
    return std::pair(gains[other], flipped_at_[one]) > std::pair(gains[one], flipped_at_[other]) ? other
                                                                                                 : one;
  }

  // The list may hold variables that no longer gain anything. They leave it when they are looked at.
  Variable best_promising() {
    Variable best = kNone;
    for (size_t seen = 0; seen < std::min(promising_.size(), kSamples);) {
      if (promising_.size() > kSamples) {
        std::swap(promising_[seen], promising_[seen + random_.below(promising_.size() - seen)]);
      }
      Variable& variable = promising_[seen];
      if (state_.gains()[variable] > 0) {
        best = better(best, variable);
        ++seen;
      } else {
        is_promising_[variable] = 0;
        variable = promising_.back();
        promising_.pop_back();
      }
    }
    return best;
  }

  Variable best_in(uint32_t clause) const {
    Variable best = kNone;
    for (const Variable variable : problem_.scope(clause)) best = better(best, variable);
    return best;
  }

  void raise(const IndexSet& violated, Turn& turn) {
    for (const uint32_t clause : violated) {
      if (state_.weight(clause) == floor(clause) && units_[clause] > 0) heavy_.push_back(clause);
      add_weight(clause, units_[clause]);
    }
    turn.spend(2 + violated.size());
  }

  int64_t floor(uint32_t clause) const { return units_[clause] * (has_soft_ ? kUnitsInSoftFloor : 1); }

  template <class Loss>
  void fade(Turn& turn, const Loss& loss) {
    turn.spend(heavy_.size());
    std::erase_if(heavy_, [&](uint32_t clause) {
      add_weight(clause, -loss(clause));
      return state_.weight(clause) == floor(clause);
    });
  }

  Variable escape(Turn& turn) {
    turn.spend(state_.violated_hard().size());
    if (random_.chance(kSidewaysChance)) {
      Variable best = kNone;
      for (const uint32_t clause : state_.violated_hard()) best = better(best, best_in(clause));
      if (state_.gains()[best] == 0) return best;
    }
    raise(state_.violated_hard(), turn);
    if (++raises_ % kRaisesPerFade == 0) fade(turn, [](uint32_t) { return kUnit; });
    return kNone;
  }

  Variable escape_with_costs(Turn& turn) {
    const IndexSet& violated =
        state_.violated_hard().empty() ? state_.violated_soft() : state_.violated_hard();
    raise(violated, turn);
    // Fading while hard clauses are violated could keep them so for ever.
    if (state_.violated_hard().empty() && ++raises_ % kSoftRaisesPerFade == 0) {
      fade(turn, [&](uint32_t clause) { return (state_.weight(clause) - floor(clause) + 3) / 4; });
    }
    const uint32_t clause = random_.pick(violated);
    return random_.chance(kRandomChance) ? random_.pick(problem_.scope(clause)) : best_in(clause);
  }

  const Problem& problem_;
  Random random_;
  ClauseState state_;
  bool has_soft_ = false;
  std::vector<int64_t> units_;   // By how much each clause's weight rises.
  std::vector<uint32_t> heavy_;  // The clauses whose weights have risen.
  std::vector<Variable> promising_;
  std::vector<uint32_t> is_promising_;
  std::vector<uint64_t> flipped_at_;
  uint64_t clock_ = 0;
  uint64_t raises_ = 0;
};

}  // namespace

std::unique_ptr<Engine> make_clause_weighting(const Problem& problem, uint64_t seed) {
  return std::make_unique<ClauseWeighting>(problem, seed);
}

}  // namespace gander::csp
