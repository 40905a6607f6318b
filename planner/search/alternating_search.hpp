#pragma once

#include <array>
#include <boost/unordered/unordered_flat_set.hpp>
#include <cstdint>
#include <optional>
#include <tuple>
#include <vector>

#include "base/random.hpp"
#include "planner/ground/ground_task.hpp"
#include "planner/heuristics/ff.hpp"
#include "planner/heuristics/landmarks.hpp"
#include "planner/heuristics/pair_analysis.hpp"
#include "planner/search/bucket_queue.hpp"
#include "planner/search/pair_novelty.hpp"
#include "planner/search/search.hpp"
#include "planner/search/search_tree.hpp"

namespace gander::planner {

struct AlternationOptions {
  uint64_t seed = 0;
  int boost = 100;      // The lead that progress gives to the lists of preferred actions, in turns.
  int cost_spread = 1;  // FF sees action costs drawn from 1 to this, and never the real ones.
  bool dives = false;   // Breaks ties towards deeper nodes.
  const PairAnalysis* pairs = nullptr;  // A finished analysis from the same start, to prune with.
};

// A complete greedy search for the GroundWorld of a task. It evaluates a state only when it expands it, and
// takes turns between open lists ordered by FF, by landmarks and by novelty, after LAMA (Richter and
// Westphal) and NOLAN (Corrêa and Seipp). Each list has a twin for the actions that FF prefers.
class AlternatingSearch final : public Search {
 public:
  AlternatingSearch(const GroundTask& task, World& world, SearchStatistics& statistics,
                    const AlternationOptions& options);

  SearchStatus run(Budget& budget) override;
  pddl::Plan plan() const override { return tree_.plan_to(goal_); }

  // The work since either heuristic last reached a new low.
  uint64_t stalled_work() const { return stalled_work_; }

 private:
  // The edges of one node that an open list has yet to try.
  struct Edges {
    NodeId parent;
    uint32_t count;
    size_t first;
  };
  using Key = std::tuple<uint64_t, Score, int64_t>;
  struct OpenList {
    BucketQueue<Key, Edges> queue;
    int64_t turns = 0;
  };
  static constexpr size_t kOrderCount = 3;

  std::optional<SearchStatus> prepare(Budget& budget);
  std::vector<Cost> draw_action_costs();
  SearchStatus search(Budget& budget);
  OpenList& next_list();
  bool take_edge(OpenList& list, Budget& budget);
  void visit(Budget& budget);
  void expand(Score distance, Budget& budget);
  void open_edges(const std::array<Key, kOrderCount>& keys, Budget& budget);
  bool is_useless(uint32_t action) const;

  const GroundTask& task_;
  World& world_;
  SearchStatistics& statistics_;
  AlternationOptions options_;
  Random random_;

  std::optional<FfHeuristic> ff_;
  std::optional<LandmarkFinder> landmark_finder_;
  std::optional<LandmarkCount> landmarks_;
  PairNovelty novelty_;
  Score initial_distance_ = 0;

  SearchTree tree_;
  std::vector<uint32_t> landmark_counts_;  // By node.
  boost::unordered_flat_set<Fingerprint, Prehashed> closed_;
  std::vector<uint32_t> edges_;  // Actions, node by node, the preferred ones first; kNoAction once taken.
  std::array<OpenList, kOrderCount> full_lists_;
  std::array<OpenList, kOrderCount> preferred_lists_;

  Score best_distance_ = kDeadEnd;
  uint32_t best_landmark_count_ = UINT32_MAX;
  uint64_t stalled_work_ = 0;

  Successors successors_;
  std::vector<Flip> flips_;
  NodeId paused_at_ = kRootNode;
  NodeId goal_ = kNoNode;
};

}  // namespace gander::planner
