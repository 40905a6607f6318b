#pragma once

#include <boost/unordered/unordered_flat_set.hpp>

#include <array>
#include <cstdint>
#include <vector>

#include "planner/heuristics/heuristic.hpp"
#include "planner/search/search.hpp"
#include "planner/search/search_tree.hpp"
#include "planner/state/lifted_world.hpp"

namespace gander::planner {

using FingerprintSet = boost::unordered_flat_set<Fingerprint, Prehashed>;

// Searches from one node for the nearest state with a better score.
//
// Among thousands of actions, few have anything to do with each other. So three searches share the nodes
// and the work, and two of them continue a path only with actions that its last step bears on:
//  - the narrow one, with actions that the step enabled, and only to atoms that are new to this escape;
//  - the middle one, with actions on the objects that the step changed, and only to atoms that are new since
//    the last step of another sort, so that a vehicle may cover the map again once it has loaded;
//  - the wide one, greedily with all actions.
// A successor that is not new is dropped before it is scored. Now and then, paths that were found apart are
// joined for an action that needs them all, as when two vehicles have to meet.
class Escape {
 public:
  struct Limits {
    Score max_price = kDeadEnd;  // Of the path.
    bool may_widen = true;       // Allows the wide search.
  };
  struct Exit {
    NodeId node = kNoNode;
    Score score = 0;
    Score price = 0;
    bool is_goal = false;
  };

  // No path leads through a state in `avoided`.
  Escape(LiftedWorld& world, SearchTree& tree, Heuristic& heuristic, SearchStatistics& statistics,
         const FingerprintSet& avoided);

  // Starts from the tree's last node, where the world must be, with these of its successors.
  // It leaves its nodes in the tree. `salt` breaks ties.
  Exit run(Score score, const Successors& first_steps, const Limits& limits, uint64_t salt, Budget& budget);

  // The first steps of the last run that were improvements, but not the best, from better to worse.
  std::vector<uint32_t> runners_up() const;

  // The successors by actions on the objects that the current node's step changed.
  void generate_related(Successors& out, Budget& budget);

 private:
  enum Width : uint8_t { kNarrow, kMiddle, kWide, kWidthCount };

  struct Trail {
    Score price = 0;
    uint64_t sort = 0;   // Of the last step: the predicates that it changed.
    uint64_t phase = 0;  // Identifies the last step of another sort.
  };
  struct Child {
    uint32_t successor;
    Width width;  // The narrowest search that it is new to.
    Score score;
    Trail trail;
    uint64_t tie;
  };
  struct Entry {
    Score key;
    uint32_t tie;
    NodeId node;

    bool operator<(const Entry& other) const { return key != other.key ? key > other.key : tie > other.tie; }
  };

  struct Meeting {
    Score price;
    pddl::Step step;
    std::vector<NodeId> ends;  // Where the atoms that the step needs were first reached.
  };

  void reset();
  Exit expand_next(Width width, Budget& budget);
  Exit merge_paths(Budget& budget);
  std::vector<Meeting> find_meetings(Budget& budget);
  void walk_together(const Meeting& meeting, Budget& budget);
  Exit expand(const Successors& successors, Width width, Budget& budget);
  Width novelty(std::span<const Flip> flips, const Trail& trail);
  bool is_all_seen(std::span<const Flip> flips) const;
  Trail trail_after(NodeId parent, std::span<const Flip> flips, Cost cost) const;
  bool could_finish(std::span<const Flip> flips) const;
  void enqueue(const Child& child, NodeId node);

  LiftedWorld& world_;
  SearchTree& tree_;
  Heuristic& heuristic_;
  SearchStatistics& statistics_;
  const FingerprintSet& avoided_;

  NodeId root_ = kRootNode;
  Score target_ = 0;
  Limits limits_;
  uint64_t salt_ = 0;
  std::vector<Trail> trails_;  // By node, from the root on.
  std::array<std::vector<Entry>, kWidthCount> queues_;
  FingerprintSet reached_;
  uint32_t run_number_ = 0;
  std::vector<uint32_t> run_of_flip_;  // The last run that saw it.
  boost::unordered_flat_set<uint64_t, Prehashed> flips_in_phases_;
  std::vector<AtomId> first_reached_;
  std::vector<NodeId> first_node_;  // By atom: the node that first added it, if it is among those.

  Successors successors_;
  std::vector<Child> children_;
  Jagged<Flip> child_flips_;
  std::vector<Flip> flips_;
  std::vector<ObjectId> objects_;
};

}  // namespace gander::planner
