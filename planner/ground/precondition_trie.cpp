#include "planner/ground/precondition_trie.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace gander::planner {
namespace {

// The indices of all facts, in the order in which they are tested.
std::vector<uint32_t> test_order(const GroundTask& task, Truth typical) {
  std::vector<int64_t> uses(size_t{2} * task.atom_count);
  for (size_t action = 0; action < task.action_count(); ++action) {
    for (const Fact fact : task.preconditions[action]) ++uses[fact.index()];
  }
  std::vector<uint32_t> order;
  for (uint32_t index = 0; index < uses.size(); ++index) {
    if (uses[index] > 0) order.push_back(index);
  }
  std::ranges::sort(order, {}, [&](uint32_t index) {
    return std::tuple(holds_in(typical, fact_with_index(index)), -uses[index], index);
  });
  return order;
}

}  // namespace

PreconditionTrie::PreconditionTrie(const GroundTask& task, Truth typical) : actions_(task.action_count()) {
  const std::vector<uint32_t> order = test_order(task, typical);
  std::vector<uint32_t> rank(size_t{2} * task.atom_count);
  for (uint32_t position = 0; position < order.size(); ++position) rank[order[position]] = position;

  Jagged<uint32_t> paths;
  std::vector<uint32_t> ranks;
  for (size_t action = 0; action < task.action_count(); ++action) {
    ranks.clear();
    for (const Fact fact : task.preconditions[action]) ranks.push_back(rank[fact.index()]);
    std::ranges::sort(ranks);
    paths.push_back(ranks);
  }
  std::iota(actions_.begin(), actions_.end(), 0);
  std::ranges::stable_sort(actions_, [&](uint32_t one, uint32_t other) {
    return std::ranges::lexicographical_compare(paths[one], paths[other]);
  });

  std::vector<uint32_t> branch;
  const auto climb_to = [&](size_t depth) {
    for (; branch.size() > depth; branch.pop_back()) nodes_[branch.back()].subtree_end = nodes_.size();
  };
  std::span<const uint32_t> previous;
  for (uint32_t position = 0; position < actions_.size(); ++position) {
    const auto path = paths[actions_[position]];
    climb_to(std::ranges::mismatch(path, previous).in1 - path.begin());
    while (branch.size() < path.size()) {
      nodes_.push_back({fact_with_index(order[path[branch.size()]]), 0, position});
      branch.push_back(nodes_.size() - 1);
    }
    previous = path;
  }
  climb_to(0);
  nodes_.push_back({{}, 0, static_cast<uint32_t>(actions_.size())});
}

void PreconditionTrie::find(Truth truth, std::vector<uint32_t>& actions, Budget& budget) const {
  actions.assign(actions_.begin(), actions_.begin() + nodes_[0].first_action);
  const size_t end = nodes_.size() - 1;
  size_t tests = 0;
  for (size_t index = 0; index < end; ++tests) {
    const Node& node = nodes_[index];
    if (!holds_in(truth, node.fact)) {
      index = node.subtree_end;
      continue;
    }
    const uint32_t last = nodes_[++index].first_action;
    for (uint32_t position = node.first_action; position < last; ++position) {
      actions.push_back(actions_[position]);
    }
  }
  budget.spend(1 + tests / 3);
}

}  // namespace gander::planner
