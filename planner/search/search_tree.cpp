#include "planner/search/search_tree.hpp"

#include <algorithm>
#include <new>

namespace gander::planner {

SearchTree::SearchTree(World& world) : world_(world), links_{{kNoNode, 0}} {
  actions_.push_back({});
  flips_.push_back({});
}

NodeId SearchTree::add(NodeId parent, ActionCode action, std::span<const Flip> flips) {
  const NodeId node{static_cast<uint32_t>(links_.size())};
  if (node == kNoNode) throw std::bad_alloc();
  links_.emplace_back(parent, depth(parent) + 1);
  actions_.push_back(action);
  flips_.push_back(flips);
  return node;
}

void SearchTree::move_to(NodeId target, Budget& budget) {
  if (target == current_) return;
  if (parent(target) == current_) {
    world_.apply(flips(target));
    budget.spend(3 * flips(target).size());
    current_ = target;
    return;
  }
  toggled_.resize(world_.atom_count());
  touched_.clear();
  // The node with the larger id cannot be the common ancestor.
  for (NodeId one = current_, other = target; one != other;) {
    NodeId& later = one > other ? one : other;
    for (const Flip flip : flips(later)) {
      toggled_[flip.atom()] ^= 1;
      touched_.push_back(flip.atom());
    }
    later = parent(later);
  }
  net_flips_.clear();
  for (const AtomId atom : touched_) {
    if (toggled_[atom] != 0) net_flips_.emplace_back(atom, !world_.holds(atom));
    toggled_[atom] = 0;
  }
  world_.apply(net_flips_);
  budget.spend(touched_.size() / 2 + 3 * net_flips_.size());
  current_ = target;
}

void SearchTree::truncate(size_t size) {
  links_.resize(size);
  actions_.truncate(size);
  flips_.truncate(size);
}

NodeId SearchTree::keep_only_path(NodeId base, NodeId end, Budget& budget) {
  move_to(end, budget);
  Successors backwards;
  for (NodeId node = end; node != base; node = parent(node)) backwards.add(action(node), flips(node), 0);
  truncate(base + 1);
  current_ = base;
  for (size_t step = backwards.size(); step-- > 0;)
    current_ = add(current_, backwards.actions[step], backwards.flips[step]);
  return current_;
}

pddl::Plan SearchTree::plan_to(NodeId node) const {
  pddl::Plan plan;
  for (; node != kRootNode; node = parent(node)) plan.push_back(world_.step_of(action(node)));
  std::ranges::reverse(plan);
  return plan;
}

}  // namespace gander::planner
