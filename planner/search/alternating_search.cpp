#include "planner/search/alternating_search.hpp"

#include <algorithm>
#include <utility>

namespace gander::planner {

AlternatingSearch::AlternatingSearch(const GroundTask& task, World& world, SearchStatistics& statistics,
                                     const AlternationOptions& options)
    : task_(task),
      world_(world),
      statistics_(statistics),
      options_(options),
      random_(options.seed),
      novelty_(task.basic_atom_count),
      tree_(world) {}

SearchStatus AlternatingSearch::run(Budget& budget) {
  if (!landmarks_) {
    if (const auto status = prepare(budget)) return *status;
  }
  // A pause is free, so that work is counted alike however it is sliced.
  Budget uncharged;
  tree_.move_to(paused_at_, uncharged);
  const SearchStatus status = search(budget);
  paused_at_ = tree_.current();
  tree_.move_to(kRootNode, uncharged);
  return status;
}

// Returns nothing once the search can start.
std::optional<SearchStatus> AlternatingSearch::prepare(Budget& budget) {
  if (world_.is_goal()) {
    goal_ = kRootNode;
    return SearchStatus::solved;
  }
  if (!ff_) {
    if (budget.exhausted()) return SearchStatus::paused;
    ff_.emplace(task_, world_, draw_action_costs());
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

std::vector<Cost> AlternatingSearch::draw_action_costs() {
  std::vector<Cost> costs(task_.action_count());
  for (uint32_t action = 0; action < costs.size(); ++action) {
    costs[action] = is_useless(action) ? kLeftOut : random_.between(1, options_.cost_spread);
  }
  return costs;
}

bool AlternatingSearch::is_useless(uint32_t action) const {
  return options_.pairs != nullptr && options_.pairs->useless_actions()[action];
}

SearchStatus AlternatingSearch::search(Budget& budget) {
  while (goal_ == kNoNode) {
    // A full list gets every edge, so whatever the others have left is taken already.
    if (std::ranges::any_of(full_lists_, [](const OpenList& list) { return list.queue.empty(); })) {
      return SearchStatus::unsolvable;
    }
    if (budget.exhausted()) return SearchStatus::paused;
    const uint64_t spent_before = budget.spent();
    if (OpenList& list = next_list(); take_edge(list, budget)) {
      ++list.turns;
      visit(budget);
    }
    stalled_work_ += budget.spent() - spent_before;
  }
  return SearchStatus::solved;
}

AlternatingSearch::OpenList& AlternatingSearch::next_list() {
  OpenList* next = &*std::ranges::min_element(full_lists_, {}, &OpenList::turns);
  for (OpenList& list : preferred_lists_) {
    if (!list.queue.empty() && list.turns < next->turns) next = &list;
  }
  return *next;
}

// Returns whether the list's first edge leads to a new state, and if so moves there.
bool AlternatingSearch::take_edge(OpenList& list, Budget& budget) {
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

void AlternatingSearch::visit(Budget& budget) {
  const NodeId node = tree_.current();
  if (world_.is_goal()) {
    goal_ = node;
    return;
  }
  if (options_.pairs == nullptr || !options_.pairs->is_dead_end(world_.truth(), tree_.flips(node), budget)) {
    statistics_.evaluated += 1;
    if (const Score distance = ff_->evaluate(budget); distance != kDeadEnd) return expand(distance, budget);
  }
  tree_.move_to(tree_.parent(node), budget);
  tree_.truncate(node);
}

// Expands the current node, which FF has just evaluated.
void AlternatingSearch::expand(Score distance, Budget& budget) {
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
    stalled_work_ = 0;
    // Leads do not add up: a quick start would keep the search from other actions for too long.
    for (OpenList& list : preferred_lists_) list.turns = full_lists_[0].turns - options_.boost;
  }
  const int64_t tie = options_.dives ? -int64_t{tree_.depth(node)} : 0;
  open_edges(
      {Key(0, distance, tie), Key(landmark_count, 0, tie), Key(novelty << 32 | landmark_count, distance, 0)},
      budget);
}

void AlternatingSearch::open_edges(const std::array<Key, kOrderCount>& keys, Budget& budget) {
  world_.generate(successors_, budget);
  statistics_.expanded += 1;
  statistics_.generated += successors_.size();
  budget.spend(40 + successors_.size());

  const size_t first = edges_.size();
  for (size_t index = 0; index < successors_.size(); ++index) {
    if (const uint32_t action = successors_.actions[index][0]; !is_useless(action)) edges_.push_back(action);
  }
  std::span<uint32_t> actions = std::span(edges_).subspan(first);
  random_.shuffle(actions);
  uint32_t preferred_count = 0;
  for (uint32_t& action : actions) {
    if (ff_->prefers({&action, 1})) std::swap(action, actions[preferred_count++]);
  }

  const Edges all{tree_.current(), static_cast<uint32_t>(actions.size()), first};
  const Edges preferred{tree_.current(), preferred_count, first};
  for (size_t order = 0; order < kOrderCount; ++order) {
    if (all.count > 0) full_lists_[order].queue.push(keys[order], all);
    if (preferred.count > 0) preferred_lists_[order].queue.push(keys[order], preferred);
  }
}

}  // namespace gander::planner
