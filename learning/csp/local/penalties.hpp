#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "learning/csp/local/index_set.hpp"
#include "learning/csp/local/position.hpp"
#include "learning/csp/local/wide_constraint.hpp"
#include "learning/csp/problem/moves.hpp"
#include "learning/graph/lists.hpp"

namespace gander::csp {

// An assignment to any problem, with the weighted violation that each move would leave. The weights are the
// search's own, and start at zero.
class Penalties {
 public:
  // The problem must outlive this.
  Penalties(const Problem& problem, Position start);

  Position& position() { return position_; }
  Tally tally() const { return tally_; }
  // This leaves out empty clauses, which no move can help.
  const IndexSet& violated() const { return violated_; }

  bool is_wide(uint32_t constraint) const { return states_[constraint].is_wide; }
  int64_t weight(uint32_t constraint) const { return weights_[constraint]; }
  void add_weight(uint32_t index, int64_t change);
  void move(Variable variable, Choice to);

  // By choice. Only their differences mean anything. They are valid until the next call.
  const int64_t* of(Variable variable) {
    return wide_.empty() ? stored(variable) : with_wide_constraints(variable);
  }
  // The variables to try for a violated constraint: all, or a sample if it is wide. Valid until the next
  // call.
  std::span<const Variable> suspects(uint32_t constraint, Random& random) {
    return states_[constraint].is_wide ? sample_suspects(wide_[states_[constraint].place], random)
                                       : problem_.scope(constraint);
  }

  // Roughly the values that it has visited since it was last asked.
  uint64_t take_visits() { return std::exchange(visits_, 0); }

 private:
  struct Link {
    uint32_t constraint;
    Variable other;  // These two are for constraints on pairs.
    Kind kind;
    bool is_second;
  };
  struct WideLink {
    uint32_t wide;
    uint32_t place;  // In its scope.
  };
  struct State {
    uint32_t size = 0;   // The values of its variables.
    uint32_t place = 0;  // In `wide_` if it is wide, and otherwise in `cache_`.
    bool is_wide = false;
    bool is_violated = false;
  };

  int64_t* stored(Variable variable) { return &penalties_[problem_.first_value(variable)]; }
  const int64_t* with_wide_constraints(Variable variable);
  std::span<const Variable> sample_suspects(const WideConstraint& wide, Random& random);
  void set_up(uint32_t index);
  void link_variables();
  void mark(uint32_t index, bool is_violated);
  void update_comparison(const Link& link, Choice from, Choice to);
  void update_table(const Link& link, Choice from, Choice to);
  void update_general(uint32_t index);

  const Problem& problem_;
  Position position_;
  MoveEvaluator evaluator_;
  std::vector<State> states_;
  std::vector<int64_t> weights_;
  IndexSet violated_;
  Tally tally_;
  uint64_t visits_ = 0;

  learning::Grouped<Link> links_;
  std::vector<int64_t> penalties_;  // By value, from all constraints but the wide ones.
  std::vector<Violation> cache_;    // What the evaluator last said of each constraint that is not on a pair.
  std::vector<Violation> scratch_;

  std::vector<WideConstraint> wide_;
  learning::Grouped<WideLink> wide_links_;
  std::vector<int64_t> sums_;
  std::vector<Variable> suspects_;
};

}  // namespace gander::csp
