#include <algorithm>
#include <ranges>

#include "planner/search/escape.hpp"

// The part of an escape that joins paths which the other searches found apart.
namespace gander::planner {

std::vector<Escape::Meeting> Escape::find_meetings(Budget& budget) {
  std::vector<Meeting> meetings;
  tree_.move_to(root_, budget);
  std::vector<AtomId> reached;
  for (const AtomId atom : first_reached_) {
    if (!world_.holds(atom)) reached.push_back(atom);
  }
  world_.for_each_joint_step(reached, budget, [&](const pddl::Step& step, std::span<const AtomId> needed) {
    Meeting meeting{0, step};
    for (const AtomId atom : needed) {
      meeting.ends.push_back(first_node_[atom]);
      meeting.price += trails_[first_node_[atom] - root_].price;
    }
    std::ranges::sort(meeting.ends, std::greater());
    budget.spend(20);
    if (meeting.price < limits_.max_price) meetings.push_back(std::move(meeting));
  });
  std::ranges::stable_sort(meetings, {}, &Meeting::price);
  return meetings;
}

// Takes the steps that lead to each end in turn, as far as they apply.
void Escape::walk_together(const Meeting& meeting, Budget& budget) {
  tree_.move_to(meeting.ends[0], budget);
  std::vector<NodeId> path;
  for (const NodeId end : std::span(meeting.ends).subspan(1)) {
    path.clear();
    for (NodeId node = end; node != root_; node = tree_.parent(node)) path.push_back(node);
    for (const NodeId node : std::views::reverse(path)) {
      const std::optional<Cost> cost = world_.try_step(world_.step_of(tree_.action(node)), flips_, budget);
      if (!cost) break;
      const std::vector<uint32_t> action(tree_.action(node).begin(), tree_.action(node).end());
      trails_.push_back(trail_after(tree_.current(), flips_, *cost));
      tree_.move_to(tree_.add(tree_.current(), action, flips_), budget);
      budget.spend(10);
    }
  }
}

Escape::Exit Escape::merge_paths(Budget& budget) {
  const uint64_t half = budget.left() / 2;
  for (const Meeting& meeting : budget.lend(half, [&](Budget& part) { return find_meetings(part); })) {
    if (budget.exhausted()) break;
    walk_together(meeting, budget);
    if (!world_.try_step(meeting.step, flips_, budget)) continue;
    successors_.clear();
    world_.add_successor(meeting.step, successors_, budget);
    if (const Exit exit = expand(successors_, kNarrow, budget); exit.node != kNoNode) return exit;
  }
  return {};
}

}  // namespace gander::planner
