#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include <array>
#include <cstdint>
#include <deque>
#include <queue>
#include <vector>

#include "planner/heuristics/heuristic.hpp"
#include "planner/search/search.hpp"
#include "planner/search/search_tree.hpp"

namespace gander::planner {

struct GreedyOptions {
  // Takes turns with a second queue, which crosses plateaus. That one orders nodes by the best score on their
  // path and drops those that add no atom that is new under that score.
  bool novelty = false;
  size_t max_children = SIZE_MAX;  // It gives up before it stores more.
};

// Eager greedy best-first search, for any world. It is complete.
// An expanded node keeps its scored children in order, each queue holds one cursor for it, and a child
// becomes a node only when it is taken.
class GreedySearch final : public Search {
 public:
  GreedySearch(World& world, Heuristic& heuristic, SearchStatistics& statistics, GreedyOptions options);

  SearchStatus run(Budget& budget) override;
  pddl::Plan plan() const override { return tree_.plan_to(goal_); }

 private:
  struct Child {
    Score score;
    size_t action;  // Where its length and code start.
  };
  struct Cursor {
    Score best_score;
    Score score;
    size_t child;
    NodeId parent;
    uint32_t left;

    bool operator<(const Cursor& other) const {
      return std::tie(best_score, score, child) > std::tie(other.best_score, other.score, other.child);
    }
  };
  enum Queue { kPlain, kNovel };

  SearchStatus search(Budget& budget);
  void push(Queue queue, NodeId parent, size_t child, uint32_t left);
  void take(Queue queue, Budget& budget);
  bool is_novel(Score best_score);
  bool expand(NodeId node, Budget& budget);

  World& world_;
  Heuristic& heuristic_;
  SearchStatistics& statistics_;
  GreedyOptions options_;

  SearchTree tree_;
  std::vector<Score> best_scores_;  // By node.
  std::deque<Child> children_;
  std::deque<uint32_t> actions_;
  std::array<std::priority_queue<Cursor>, 2> queues_;
  Queue turn_ = kPlain;
  boost::unordered_flat_map<Fingerprint, bool, Prehashed> is_closed_;
  boost::unordered_flat_set<uint64_t, Prehashed> atoms_under_scores_;
  NodeId taken_ = kRootNode;  // Waits to be expanded.
  NodeId goal_ = kNoNode;

  Successors successors_;
  std::vector<Child> scored_;
  std::vector<uint32_t> action_;
  std::vector<Flip> flips_;
};

}  // namespace gander::planner
