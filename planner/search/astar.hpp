#pragma once

#include <boost/unordered/unordered_flat_set.hpp>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include "planner/heuristics/heuristic.hpp"
#include "planner/search/bucket_queue.hpp"
#include "planner/search/search.hpp"
#include "planner/search/search_tree.hpp"

namespace gander::planner {

struct AStarOptions {
  double weight = 1;                              // Of the heuristic.
  Cost bound = std::numeric_limits<Cost>::max();  // Only plans that cost less count.
  bool unit_costs = false;                        // Orders nodes by their steps and not their cost.
};

// Weighted A* with reopening, for any world. With weight 1 and an admissible heuristic, its plan is optimal.
// The bound applies to real costs and never to estimates, so `unsolvable` is right with any heuristic.
// A slice must be long enough for the world to list one state's successors.
class AStar final : public Search {
 public:
  AStar(World& world, Heuristic& heuristic, SearchStatistics& statistics, AStarOptions options = {});

  SearchStatus run(Budget& budget) override;
  pddl::Plan plan() const override { return tree_.plan_to(goal_); }

 private:
  // A state's best node, under 96 bits of its fingerprint so that the two fill 16 bytes.
  struct Visit {
    explicit Visit(const Fingerprint& state) : low(state.low), high(static_cast<uint32_t>(state.high)) {}
    bool operator==(const Visit& other) const { return low == other.low && high == other.high; }

    uint64_t low;
    uint32_t high;
    mutable NodeId node = kNoNode;  // Stays so for a dead end.
  };
  struct VisitHash : Prehashed {
    size_t operator()(const Visit& visit) const { return visit.low; }
  };

  SearchStatus search(Budget& budget);
  void open_root(Budget& budget);
  void open_successor(size_t index, Budget& budget);
  void open(NodeId node, Cost cost, Score score);
  bool improves(NodeId known, Cost cost, uint32_t depth) const;

  World& world_;
  Heuristic& heuristic_;
  SearchStatistics& statistics_;
  AStarOptions options_;

  SearchTree tree_;
  boost::unordered_flat_set<Visit, VisitHash> visits_;
  BucketQueue<std::pair<Score, Score>, NodeId> open_;

  // By node.
  std::vector<Cost> costs_;
  std::vector<int32_t> scores_;  // Spare a reopened state its evaluation, where they fit.
  std::vector<bool> is_superseded_;

  // The expansion under way, which a pause may interrupt.
  NodeId parent_ = kRootNode;
  Successors successors_;
  size_t pending_ = 0;

  std::vector<Flip> flips_;
  NodeId goal_ = kNoNode;
};

}  // namespace gander::planner
