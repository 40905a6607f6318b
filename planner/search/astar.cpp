#include "planner/search/astar.hpp"

#include <algorithm>

namespace gander::planner {
namespace {

constexpr int32_t kUnstoredScore = std::numeric_limits<int32_t>::min();
constexpr double kLargestEstimate = 0x1p62;

}  // namespace

AStar::AStar(World& world, Heuristic& heuristic, SearchStatistics& statistics, AStarOptions options)
    : world_(world), heuristic_(heuristic), statistics_(statistics), options_(options), tree_(world) {}

SearchStatus AStar::run(Budget& budget) {
  if (visits_.empty()) open_root(budget);
  const SearchStatus status = search(budget);
  tree_.move_to(kRootNode, budget);
  return status;
}

SearchStatus AStar::search(Budget& budget) {
  // Coming back after a pause is not charged, lest it use up every slice.
  Budget uncharged;
  tree_.move_to(parent_, uncharged);
  while (true) {
    for (; pending_ > 0; --pending_) {
      if (budget.exhausted()) return SearchStatus::paused;
      open_successor(successors_.size() - pending_, budget);
    }
    while (!open_.empty() && is_superseded_[open_.front()]) open_.pop();
    if (open_.empty()) return SearchStatus::unsolvable;

    parent_ = open_.front();
    tree_.move_to(parent_, budget);
    if (world_.is_goal()) {
      goal_ = parent_;
      return SearchStatus::solved;
    }
    world_.generate(successors_, budget);
    if (budget.exhausted()) return SearchStatus::paused;  // The list may be incomplete.
    open_.pop();
    pending_ = successors_.size();
    statistics_.expanded += 1;
    statistics_.generated += pending_;
    budget.spend(5);
  }
}

void AStar::open_root(Budget& budget) {
  const Visit& visit = *visits_.emplace(world_.fingerprint()).first;
  const Score score = heuristic_.evaluate(budget);
  statistics_.evaluated += 1;
  if (score == kDeadEnd || options_.bound <= 0) return;
  visit.node = kRootNode;
  open(kRootNode, 0, score);
}

void AStar::open_successor(size_t index, Budget& budget) {
  budget.spend(6);
  const Cost cost = costs_[parent_] + successors_.costs[index];
  if (cost >= options_.bound) return;
  std::span<const Flip> flips = successors_.flips[index];
  const auto [visit, is_new] = visits_.insert(Visit(world_.fingerprint_after(flips)));
  if (!is_new && (visit->node == kNoNode || !improves(visit->node, cost, tree_.depth(parent_) + 1))) return;

  if (world_.has_derived_atoms()) {
    flips_.assign(flips.begin(), flips.end());
    world_.add_derived_flips(flips_, budget);
    flips = flips_;
  }
  Score score = is_new ? kUnstoredScore : scores_[visit->node];
  if (score == kUnstoredScore) {
    score = heuristic_.evaluate_after(flips, budget);
    statistics_.evaluated += 1;
  }
  if (!is_new) is_superseded_[visit->node] = true;
  if (score == kDeadEnd) return;
  visit->node = tree_.add(parent_, successors_.actions[index], flips);
  open(visit->node, cost, score);
  budget.spend(10);
}

// Under a bound, only the cheapest way to a state is sure to stay below it.
bool AStar::improves(NodeId known, Cost cost, uint32_t depth) const {
  const bool is_bounded = options_.bound != AStarOptions().bound;
  return options_.unit_costs && !is_bounded ? depth < tree_.depth(known) : cost < costs_[known];
}

void AStar::open(NodeId node, Cost cost, Score score) {
  costs_.push_back(cost);
  scores_.push_back(std::in_range<int32_t>(score) ? static_cast<int32_t>(score) : kUnstoredScore);
  is_superseded_.push_back(false);
  const double weighted = options_.weight * static_cast<double>(score);
  const Score estimate = options_.weight == 1
                             ? score
                             : static_cast<Score>(std::clamp(weighted, -kLargestEstimate, kLargestEstimate));
  open_.push({(options_.unit_costs ? tree_.depth(node) : cost) + estimate, score}, node);
}

}  // namespace gander::planner
