#include <algorithm>
#include <array>
#include <cmath>

#include "learning/csp/local/clause_state.hpp"
#include "learning/csp/local/engines.hpp"

namespace gander::csp {
namespace {

// Balint and Schoening's probSAT: in a violated clause, flip a variable with odds that fall with the number
// of clauses that it breaks. It is the stronger engine on large random formulas.
class ClauseWalk final : public Engine {
 public:
  ClauseWalk(const Problem& problem, uint64_t seed)
      : problem_(problem),
        random_(seed),
        position_(problem, random_),
        occurrences_(problem),
        truths_(problem.constraint_count()),
        violated_(problem.constraint_count()) {
    for (Variable variable = 0; variable < problem.variable_count(); ++variable) {
      for (const uint32_t clause : occurrences_.met_by(variable, position_[variable])) ++truths_[clause];
    }
    size_t longest = 0;
    for (uint32_t clause = 0; clause < truths_.size(); ++clause) {
      longest = std::max(longest, problem.scope(clause).size());
      if (problem.scope(clause).empty()) {
        ++empty_clauses_;
      } else if (truths_[clause] == 0) {
        violated_.insert(clause);
      }
    }
    sums_.resize(longest);
    // The constants of their paper, by the length of the clauses.
    const double base = longest == 4 ? 2.85 : longest == 5 ? 3.7 : longest == 6 ? 5.1 : 5.4;
    for (int breaks = 0; breaks <= kMostBreaks; ++breaks) {
      odds_[breaks] = longest <= 3 ? std::pow(0.9 + breaks, -2.06) : std::pow(base, -breaks);
    }
  }

  bool search(Turn& turn, Incumbent& incumbent) override {
    while (!position_.note({violated_.size() + empty_clauses_, 0}, incumbent) && !violated_.empty() &&
           !turn.is_over()) {
      flip(pick(problem_.scope(random_.pick(violated_)), turn));
      turn.step();
    }
    position_.report(incumbent);
    return !violated_.empty();
  }

 private:
  static constexpr int kMostBreaks = 63;

  Variable pick(std::span<const Variable> clause, Turn& turn) {
    double sum = 0;
    size_t visits = 0;
    for (size_t i = 0; i < clause.size(); ++i) {
      const auto met = occurrences_.met_by(clause[i], position_[clause[i]]);
      int breaks = 0;
      for (const uint32_t other : met) breaks += truths_[other] == 1;
      sums_[i] = sum += odds_[std::min(breaks, kMostBreaks)];
      visits += met.size();
    }
    turn.spend(8 + visits / 8);
    const double drawn = random_.uniform() * sum;
    size_t place = 0;
    for (size_t i = 0; i + 1 < clause.size(); ++i) place += sums_[i] <= drawn;
    return clause[place];
  }

  void flip(Variable variable) {
    const Choice choice = position_[variable] ^ 1;
    position_.set(variable, choice);
    for (const uint32_t clause : occurrences_.met_by(variable, choice)) {
      if (truths_[clause]++ == 0) violated_.erase(clause);
    }
    for (const uint32_t clause : occurrences_.met_by(variable, choice ^ 1)) {
      if (--truths_[clause] == 0) violated_.insert(clause);
    }
  }

  const Problem& problem_;
  Random random_;
  Position position_;
  Occurrences occurrences_;
  std::vector<uint32_t> truths_;
  IndexSet violated_;
  int64_t empty_clauses_ = 0;
  std::array<double, kMostBreaks + 1> odds_{};
  std::vector<double> sums_;
};

}  // namespace

std::unique_ptr<Engine> make_clause_walk(const Problem& problem, uint64_t seed) {
  return std::make_unique<ClauseWalk>(problem, seed);
}

}  // namespace gander::csp
