#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "learning/csp/local/index_set.hpp"
#include "learning/csp/local/position.hpp"
#include "learning/graph/lists.hpp"

namespace gander::csp {

// The clauses that each literal is in.
class Occurrences {
 public:
  explicit Occurrences(const Problem& problem)
      : clauses_(2 * problem.variable_count(), [&](const auto& add) {
          for (uint32_t clause = 0; clause < problem.constraint_count(); ++clause) {
            const auto scope = problem.scope(clause);
            const auto signs = problem.signs(clause);
            for (size_t i = 0; i < scope.size(); ++i) add(2 * scope[i] + signs[i], clause);
          }
        }) {}

  std::span<const uint32_t> met_by(Variable variable, Choice choice) const {
    return clauses_[2 * variable + choice];
  }

 private:
  learning::Grouped<uint32_t> clauses_;
};

// An assignment to a formula, with what each flip would gain under weights that the search may change.
// All weights start at zero. `on_rise` hears of each variable whose gain may have gone up.
class ClauseState {
 public:
  ClauseState(const Problem& problem, Random& random)
      : problem_(problem),
        position_(problem, random),
        occurrences_(problem),
        clauses_(problem.constraint_count()),
        gains_(problem.variable_count()),
        violated_hard_(clauses_.size()),
        violated_soft_(clauses_.size()) {
    for (Variable variable = 0; variable < gains_.size(); ++variable) {
      for (const uint32_t clause : occurrences_.met_by(variable, position_[variable])) {
        ++clauses_[clause].truths;
        clauses_[clause].keeper ^= variable;
      }
    }
    for (uint32_t clause = 0; clause < clauses_.size(); ++clause) {
      if (clauses_[clause].truths > 0) continue;
      tally_.add(problem.constraint(clause), 1);
      if (!problem.scope(clause).empty()) violated_like(clause).insert(clause);
    }
  }

  Position& position() { return position_; }
  Tally tally() const { return tally_; }
  std::span<const int64_t> gains() const { return gains_; }
  int64_t weight(uint32_t clause) const { return clauses_[clause].weight; }
  // These leave out empty clauses, which no flip can help.
  const IndexSet& violated_hard() const { return violated_hard_; }
  const IndexSet& violated_soft() const { return violated_soft_; }

  template <class OnRise>
  void add_weight(uint32_t index, int64_t change, const OnRise& on_rise) {
    Clause& clause = clauses_[index];
    clause.weight += change;
    if (clause.truths == 1) {
      gains_[clause.keeper] -= change;
      on_rise(clause.keeper);
    } else if (clause.truths == 0) {
      for (const Variable variable : problem_.scope(index)) {
        gains_[variable] += change;
        on_rise(variable);
      }
    }
  }

  // Returns the number of clauses that it has visited.
  template <class OnRise>
  size_t flip(Variable flipped, const OnRise& on_rise) {
    const Choice choice = position_[flipped] ^ 1;
    position_.set(flipped, choice);
    int64_t* const gains = gains_.data();
    Clause* const clauses = clauses_.data();
    const int64_t gain = gains[flipped];
    const auto met = occurrences_.met_by(flipped, choice);
    const auto lost = occurrences_.met_by(flipped, choice ^ 1);
    // Whether a clause has one keeper is a coin toss, so that case is masked and not branched on.
    for (const uint32_t index : met) {
      Clause& clause = clauses[index];
      const uint32_t before = clause.truths++;
      const int64_t mask = -int64_t{before == 1};
      const Variable keeper = flipped ^ ((clause.keeper ^ flipped) & mask);
      clause.keeper ^= flipped;
      if (before == 0) {
        for (const Variable variable : problem_.scope(index)) gains[variable] -= clause.weight;
        tally_.add(problem_.constraint(index), -1);
        violated_like(index).erase(index);
      }
      gains[keeper] += clause.weight & mask;
      if (keeper != flipped) on_rise(keeper);
    }
    for (const uint32_t index : lost) {
      Clause& clause = clauses[index];
      const uint32_t after = --clause.truths;
      clause.keeper ^= flipped;
      const int64_t mask = -int64_t{after == 1};
      gains[flipped ^ ((clause.keeper ^ flipped) & mask)] -= clause.weight & mask;
      if (after != 0) continue;
      for (const Variable variable : problem_.scope(index)) {
        gains[variable] += clause.weight;
        on_rise(variable);
      }
      tally_.add(problem_.constraint(index), 1);
      violated_like(index).insert(index);
    }
    gains[flipped] = -gain;
    on_rise(flipped);
    return met.size() + lost.size();
  }

 private:
  struct Clause {
    uint32_t truths = 0;
    Variable keeper = 0;  // The exclusive or of the variables that satisfy it: the variable, if there is one.
    int64_t weight = 0;
  };

  IndexSet& violated_like(uint32_t clause) {
    return problem_.constraint(clause).is_hard() ? violated_hard_ : violated_soft_;
  }

  const Problem& problem_;
  Position position_;
  Occurrences occurrences_;
  std::vector<Clause> clauses_;
  std::vector<int64_t> gains_;
  IndexSet violated_hard_;
  IndexSet violated_soft_;
  Tally tally_;
};

}  // namespace gander::csp
