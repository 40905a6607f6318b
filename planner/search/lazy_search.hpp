#pragma once

#include <array>
#include <boost/unordered/unordered_flat_set.hpp>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/random.hpp"
#include "planner/ground/ground_task.hpp"
#include "planner/heuristics/ff.hpp"
#include "planner/heuristics/landmarks.hpp"
#include "planner/search/bucket_queue.hpp"
#include "planner/search/pair_novelty.hpp"
#include "planner/search/search.hpp"
#include "planner/search/search_tree.hpp"

namespace gander::planner {

// A complete greedy search for the GroundWorld of a task. It evaluates a state only when it expands it, and
// takes turns between open lists ordered by FF, by landmarks and by novelty, after LAMA (Richter and
// Westphal) and NOLAN (Corrêa and Seipp). The seed breaks ties.
class LazySearch final : public Search {
 public:
  LazySearch(const GroundTask& task, World& world, SearchStatistics& statistics, uint64_t seed);

  SearchStatus run(Budget& budget) override;
  pddl::Plan plan() const override { return tree_.plan_to(goal_); }

 private:
  // The edges of one node that an open list has yet to try.
  struct Edges {
    NodeId parent;
    uint32_t count;
    size_t first;
  };
  struct OpenList {
    BucketQueue<uint64_t, Edges> queue;
    int64_t turns = 0;
  };
  enum ListName { kFf, kPreferredFf, kLandmarks, kPreferredLandmarks, kNovelty, kListCount };

  SearchStatus search(Budget& budget);
  std::optional<SearchStatus> prepare(Budget& budget);
  OpenList* next_list();
  bool take_edge(OpenList& list, Budget& budget);
  void expand(Score distance, Budget& budget);

  const GroundTask& task_;
  World& world_;
  SearchStatistics& statistics_;
  Random random_;

  std::optional<FfHeuristic> ff_;
  std::optional<LandmarkFinder> landmark_finder_;
  std::optional<LandmarkCount> landmarks_;
  PairNovelty novelty_;
  Score initial_distance_ = 0;

  SearchTree tree_;
  std::vector<uint32_t> landmark_counts_;  // By node.
  boost::unordered_flat_set<Fingerprint, Prehashed> closed_;
  std::vector<uint32_t> edges_;  // Actions, node by node, the preferred ones first.
  std::array<OpenList, kListCount> lists_;
  Score best_distance_ = kDeadEnd;
  uint32_t best_landmark_count_ = UINT32_MAX;

  Successors successors_;
  std::vector<Flip> flips_;
  NodeId goal_ = kNoNode;
};

}  // namespace gander::planner
