#include "planner/search/greedy_search.hpp"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>

namespace gander::planner {
namespace {

// With more successors than this, remembering each costs more than scoring a few of them twice.
constexpr size_t kMaxRememberedSuccessors = 64;

}  // namespace

GreedySearch::GreedySearch(World& world, Heuristic& heuristic, SearchStatistics& statistics,
                           GreedyOptions options)
    : world_(world), heuristic_(heuristic), statistics_(statistics), options_(options), tree_(world) {}

SearchStatus GreedySearch::run(Budget& budget) {
  if (best_scores_.empty()) {
    best_scores_.push_back(heuristic_.evaluate(budget));
    statistics_.evaluated += 1;
    is_closed_[world_.fingerprint()] = true;
  }
  const SearchStatus status = search(budget);
  tree_.move_to(kRootNode, budget);
  return status;
}

SearchStatus GreedySearch::search(Budget& budget) {
  while (!budget.exhausted()) {
    if (taken_ == kNoNode) {
      if (queues_[kPlain].empty()) return SearchStatus::unsolvable;
      take(queues_[turn_].empty() ? kPlain : turn_, budget);
      continue;
    }
    tree_.move_to(taken_, budget);
    if (world_.is_goal()) {
      goal_ = taken_;
      return SearchStatus::solved;
    }
    if (children_.size() > options_.max_children) return SearchStatus::gave_up;
    if (!expand(taken_, budget)) break;
    taken_ = kNoNode;
    turn_ = turn_ == kPlain ? kNovel : kPlain;
  }
  return SearchStatus::paused;
}

void GreedySearch::push(Queue queue, NodeId parent, size_t child, uint32_t left) {
  if (left == 0) return;
  const Score score = children_[child].score;
  queues_[queue].push(
      {queue == kPlain ? score : std::min(score, best_scores_[parent]), score, child, parent, left});
}

void GreedySearch::take(Queue queue, Budget& budget) {
  const Cursor cursor = queues_[queue].top();
  queues_[queue].pop();
  push(queue, cursor.parent, cursor.child + 1, cursor.left - 1);
  budget.spend(30);
  tree_.move_to(cursor.parent, budget);
  const auto code = actions_.begin() + children_[cursor.child].action;
  action_.assign(code + 1, code + 1 + *code);
  world_.effects(action_, flips_);
  const Score best_score = std::min(cursor.score, best_scores_[cursor.parent]);
  if (options_.novelty && !is_novel(best_score) && queue == kNovel) return;
  if (std::exchange(is_closed_[world_.fingerprint_after(flips_)], true)) return;
  world_.add_derived_flips(flips_, budget);
  taken_ = tree_.add(cursor.parent, action_, flips_);
  best_scores_.push_back(best_score);
}

bool GreedySearch::is_novel(Score best_score) {
  bool novel = false;
  for (const Flip flip : flips_) {
    if (flip.becomes_true()) novel |= atoms_under_scores_.insert(combine(best_score, flip.atom())).second;
  }
  return novel;
}

// Returns false if the budget ran out before all successors were known.
bool GreedySearch::expand(NodeId node, Budget& budget) {
  world_.generate(successors_, budget);
  if (budget.exhausted()) return false;
  // A slow heuristic is worth sparing at any price.
  const bool remembers = successors_.size() <= kMaxRememberedSuccessors || !heuristic_.is_incremental();
  scored_.clear();
  for (size_t number = 0; number < successors_.size(); ++number) {
    const std::span<const Flip> basic = successors_.flips[number];
    const Fingerprint state = world_.fingerprint_after(basic);
    budget.spend(remembers ? 12 : 6);
    if (remembers ? !is_closed_.try_emplace(state, false).second : is_closed_.contains(state)) continue;
    flips_.assign(basic.begin(), basic.end());
    world_.add_derived_flips(flips_, budget);
    const Score score = heuristic_.evaluate_after(flips_, budget);
    statistics_.evaluated += 1;
    if (score == kDeadEnd) continue;
    scored_.emplace_back(score, actions_.size());
    actions_.push_back(successors_.actions[number].size());
    for (const uint32_t word : successors_.actions[number]) actions_.push_back(word);
    // A stop ends the search for good, so the rest may be left out.
    if (budget.exhausted() && budget.is_stopped()) return false;
  }
  statistics_.expanded += 1;
  statistics_.generated += successors_.size();
  boost::sort::pdqsort_branchless(scored_.begin(), scored_.end(), [](const Child& one, const Child& other) {
    // By score, then by action, without a branch.
    return one.score < other.score + static_cast<Score>(one.action < other.action);
  });
  const size_t first = children_.size();
  children_.insert(children_.end(), scored_.begin(), scored_.end());
  push(kPlain, node, first, scored_.size());
  if (options_.novelty) push(kNovel, node, first, scored_.size());
  return true;
}

}  // namespace gander::planner
