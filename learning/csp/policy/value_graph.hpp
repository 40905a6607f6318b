#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "learning/csp/problem/check.hpp"
#include "learning/csp/problem/moves.hpp"
#include "learning/graph/adjacency.hpp"

namespace gander::csp {

inline constexpr size_t kMaxGraphEdges = 200'000'000;
inline constexpr size_t kMaxGraphNodes = 10'000'000;

// The constraint value graph of Tönshoff et al.: a node for each variable, value and constraint, with every
// constraint joined to all values of its variables. A value's label says whether it is chosen, and an edge's
// whether the constraint would hold if that variable alone moved to that value.
// It holds a copy of the problem for each of several runs, and numbers their nodes through.
class ValueGraph {
 public:
  // Every variable starts with its first value. Throws `unsupported` past the limits above.
  explicit ValueGraph(const Problem& problem, size_t runs = 1);

  const Problem& problem() const { return *problem_; }
  size_t runs() const { return scores_.size(); }
  size_t value_count() const { return chosen_.size(); }
  size_t edge_count() const { return to_values_.senders.size(); }

  // Takes a choice for each variable of each run, and relabels the constraints of those that have changed.
  void assign(std::span<const Choice> choices);
  std::span<const Choice> choices() const { return choices_; }
  std::span<const Choice> assignment(size_t run) const {
    return choices().subspan(run * problem_->variable_count(), problem_->variable_count());
  }

  const Score& score(size_t run) const { return scores_[run]; }
  // The violated constraints, each counted by its weight relative to the mean. A hard one weighs twice as
  // much as the heaviest soft one.
  float penalty(size_t run) const;
  // By value: how the penalty would change if its variable alone moved to it, with each constraint's weight
  // multiplied by its factor.
  std::vector<float> move_costs(std::span<const float> factors) const;
  // By constraint.
  std::span<const uint8_t> violated() const { return is_violated_; }

  // The labels of the values.
  std::span<const float> chosen() const { return chosen_; }
  // In these two, a sender is `2 * node + edge label`. The second has the relative weights, if they differ.
  const learning::Adjacency& to_constraints() const { return to_constraints_; }
  const learning::Adjacency& to_values() const { return to_values_; }
  const learning::Adjacency& to_variables() const { return to_variables_; }
  const learning::Adjacency& from_variables() const { return from_variables_; }
  const learning::Adjacency& to_runs() const { return to_runs_; }

 private:
  void join_values_to_variables();
  void join_constraints_to_values();
  void weigh_edges();
  void relabel(uint32_t node);

  const Problem* problem_;
  MoveEvaluator evaluator_;
  Assignment choices_;
  std::vector<Score> scores_;
  double hard_weight_ = 1;
  double mean_weight_ = 1;

  std::vector<float> chosen_;
  learning::Adjacency to_constraints_;
  learning::Adjacency to_values_;
  learning::Adjacency to_variables_;
  learning::Adjacency from_variables_;
  learning::Adjacency to_runs_;
  std::vector<uint32_t> mirrors_;  // Where each edge of `to_constraints_` lies in `to_values_`.

  std::vector<uint8_t> is_violated_;
  std::vector<uint8_t> is_stale_;
  std::vector<uint32_t> stale_;
  std::vector<Violation> violations_;
};

}  // namespace gander::csp
