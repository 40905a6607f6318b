#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "base/jagged.hpp"
#include "planner/state/world.hpp"

namespace gander::planner {

enum NodeId : uint32_t {};
inline constexpr NodeId kRootNode{0};
inline constexpr NodeId kNoNode{UINT32_MAX};

// The states that a search has reached. A node is its parent, an action and that action's flips: about 60
// bytes, however large the state. The root is the state that the world was in when the tree was made.
// Node ids are dense and rise from parent to child.
class SearchTree {
 public:
  explicit SearchTree(World& world);

  size_t size() const { return links_.size(); }
  NodeId current() const { return current_; }
  NodeId parent(NodeId node) const { return links_[node].parent; }
  uint32_t depth(NodeId node) const { return links_[node].depth; }
  ActionCode action(NodeId node) const { return actions_[node]; }
  std::span<const Flip> flips(NodeId node) const { return flips_[node]; }

  // The flips include those of derived atoms. The world does not move.
  NodeId add(NodeId parent, ActionCode action, std::span<const Flip> flips);

  // Takes the world to `target` by way of the common ancestor, applying only the net flips.
  void move_to(NodeId target, Budget& budget);

  // Forgets the nodes from `size` on. The world must be at an earlier one.
  void truncate(size_t size);

  // Forgets the nodes after `base`, except those on the way to its descendant `end`. Takes the world to that
  // one, and returns its new id.
  NodeId keep_only_path(NodeId base, NodeId end, Budget& budget);

  pddl::Plan plan_to(NodeId node) const;

 private:
  struct Link {
    NodeId parent;
    uint32_t depth;
  };

  World& world_;
  std::vector<Link> links_;
  Jagged<uint32_t> actions_;
  Jagged<Flip> flips_;
  NodeId current_ = kRootNode;
  std::vector<uint8_t> toggled_;  // By atom, and all zero between moves.
  std::vector<AtomId> touched_;
  std::vector<Flip> net_flips_;
};

}  // namespace gander::planner
