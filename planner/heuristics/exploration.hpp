#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "planner/ground/facts.hpp"
#include "planner/heuristics/cost_queue.hpp"
#include "planner/heuristics/heuristic.hpp"
#include "planner/heuristics/relaxation.hpp"

namespace gander::planner {

// How the costs of several propositions make the cost of having them all.
enum class Aggregation { max, sum };

// Finds the cheapest way to each proposition of a relaxation, in the manner of Dijkstra's algorithm.
// Mispredicted branches would take most of the time, so it handles all propositions of one cost together, in
// a few long loops.
class Exploration {
 public:
  Exploration(const Relaxation& relaxation, Aggregation aggregation);

  // Returns the cost of the goal, or kDeadEnd. It stops as soon as that is known. Sums can grow
  // exponentially, so they saturate.
  Score explore(Truth truth, Budget& budget);

  // After `explore`, for a goal or something that it needs: the operator that achieves it most cheaply, or
  // kNoOperator if it is true already.
  Operator supporter(Proposition proposition) const { return supporters_[proposition]; }

 private:
  struct Offer {
    Proposition effect;
    Operator op;
  };

  void start(Truth truth);
  size_t settle_batch(Cost cost);
  size_t make_offers(size_t enabled_count, Cost latest);
  void accept_offers(size_t offer_count);

  const Relaxation& relaxation_;
  Aggregation aggregation_;

  // By operator. One word holds the number of missing preconditions in its low bits and the cost so far above
  // them, so that one addition updates both.
  std::vector<uint64_t> initial_progress_;
  std::vector<uint64_t> progress_;
  int count_bits_ = 1;
  Cost largest_sum_ = 0;

  std::vector<Offer> effects_;
  std::vector<uint32_t> first_effects_{0};  // By operator, and one more.

  // By proposition.
  std::vector<Cost> costs_;
  std::vector<Operator> supporters_;
  std::vector<uint8_t> is_goal_;

  size_t goal_count_ = 0;
  size_t missing_goals_ = 0;
  uint64_t work_ = 0;
  std::vector<Proposition> batch_;
  std::vector<Operator> enabled_;
  std::vector<Offer> offers_;
  CostQueue queue_;
};

}  // namespace gander::planner
