#include "planner/search/lazy_search.hpp"

#include <algorithm>

namespace gander::planner {
namespace {

// The extra turns that the lists of preferred actions get whenever a heuristic reaches a new low.
constexpr int64_t kBoost = 1000;

}  // namespace

LazySearch::LazySearch(const GroundTask& task, World& world, SearchStatistics& statistics, uint64_t seed)
    : task_(task),
      world_(world),
      statistics_(statistics),
      random_(seed),
      novelty_(task.basic_atom_count),
      tree_(world) {}

SearchStatus LazySearch::run(Budget& budget) {
  if (!landmarks_) {
    if (const auto status = prepare(budget)) return *status;
  }
  const SearchStatus status = search(budget);
  tree_.move_to(kRootNode, budget);
  return status;
}

// Returns nothing once the search can start.
std::optional<SearchStatus> LazySearch::prepare(Budget& budget) {
  if (world_.is_goal()) {
    goal_ = kRootNode;
    return SearchStatus::solved;
  }
  if (!ff_) {
    ff_.emplace(task_, world_, ActionCosts::unit);
    budget.spend(30 * ff_->relaxation().operator_count());
    initial_distance_ = ff_->evaluate(budget);
    statistics_.evaluated += 1;
  }
  if (initial_distance_ == kDeadEnd) return SearchStatus::unsolvable;
  if (!landmark_finder_) landmark_finder_.emplace(ff_->relaxation(), world_.truth(), ff_->subgoals());
  if (!landmark_finder_->run(budget)) return SearchStatus::paused;
  landmarks_.emplace(landmark_finder_->landmarks());
  landmark_finder_.reset();
  closed_.insert(world_.fingerprint());
  expand(initial_distance_, budget);
  return std::nullopt;
}

SearchStatus LazySearch::search(Budget& budget) {
  while (goal_ == kNoNode) {
    OpenList* const list = next_list();
    if (list == nullptr) return SearchStatus::unsolvable;
    if (budget.exhausted()) return SearchStatus::paused;
    if (!take_edge(*list, budget)) continue;
    ++list->turns;
    const NodeId node = tree_.current();
    if (world_.is_goal()) {
      goal_ = node;
      break;
    }
    const Score distance = ff_->evaluate(budget);
    statistics_.evaluated += 1;
    if (distance == kDeadEnd) {
      tree_.move_to(tree_.parent(node), budget);
      tree_.truncate(node);
    } else {
      expand(distance, budget);
    }
  }
  return SearchStatus::solved;
}

LazySearch::OpenList* LazySearch::next_list() {
  // This list holds every edge, so what the others have left is taken already.
  if (lists_[kFf].queue.empty()) return nullptr;
  OpenList* next = &lists_[kFf];
  for (OpenList& list : lists_) {
    if (!list.queue.empty() && list.turns < next->turns) next = &list;
  }
  return next;
}

// Returns whether the list's first edge leads to a new state, and if so moves there.
bool LazySearch::take_edge(OpenList& list, Budget& budget) {
  Edges& edges = list.queue.front();
  const NodeId parent = edges.parent;
  const uint32_t action = std::exchange(edges_[edges.first++], kNoAction);
  if (--edges.count == 0) list.queue.pop();
  budget.spend(2);
  if (action == kNoAction) return false;

  tree_.move_to(parent, budget);
  world_.effects({&action, 1}, flips_);
  budget.spend(10);
  if (!closed_.insert(world_.fingerprint_after(flips_)).second) return false;
  world_.add_derived_flips(flips_, budget);
  tree_.move_to(tree_.add(parent, {&action, 1}, flips_), budget);
  return true;
}

// Opens the edges of the current node, which FF has just evaluated.
void LazySearch::expand(Score distance, Budget& budget) {
  const NodeId node = tree_.current();
  const NodeId parent = tree_.parent(node);
  const uint32_t landmark_count = landmarks_->add_path(parent, world_.truth(), budget);
  landmark_counts_.push_back(landmark_count);
  const bool keeps_group = node != kRootNode && landmark_counts_[parent] == landmark_count;
  const uint64_t novelty = novelty_.rate(landmark_count, world_.truth(),
                                         keeps_group ? tree_.flips(node) : std::span<const Flip>(), budget);
  if (distance < best_distance_ || landmark_count < best_landmark_count_) {
    best_distance_ = std::min(best_distance_, distance);
    best_landmark_count_ = std::min(best_landmark_count_, landmark_count);
    lists_[kPreferredFf].turns -= kBoost;
    lists_[kPreferredLandmarks].turns -= kBoost;
  }

  world_.generate(successors_, budget);
  statistics_.expanded += 1;
  statistics_.generated += successors_.size();
  budget.spend(40 + successors_.size());
  if (successors_.size() == 0) return;
  const size_t first = edges_.size();
  for (size_t index = 0; index < successors_.size(); ++index) edges_.push_back(successors_.actions[index][0]);
  std::span<uint32_t> actions = std::span(edges_).subspan(first);
  random_.shuffle(actions);
  uint32_t preferred_count = 0;
  for (uint32_t& action : actions) {
    if (ff_->prefers({&action, 1})) std::swap(action, actions[preferred_count++]);
  }

  const Edges all{node, static_cast<uint32_t>(actions.size()), first};
  lists_[kFf].queue.push(distance, all);
  lists_[kLandmarks].queue.push(landmark_count, all);
  lists_[kNovelty].queue.push(novelty << 32 | landmark_count, all);
  if (preferred_count == 0) return;
  const Edges preferred{node, preferred_count, first};
  lists_[kPreferredFf].queue.push(distance, preferred);
  lists_[kPreferredLandmarks].queue.push(landmark_count, preferred);
}

}  // namespace gander::planner
