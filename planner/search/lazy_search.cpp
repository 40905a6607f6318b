#include "planner/search/lazy_search.hpp"

#include <algorithm>
#include <array>

#include "planner/heuristics/pair_analysis.hpp"
#include "planner/search/alternating_search.hpp"

namespace gander::planner {
namespace {

// The first patience covers some hundreds of evaluations, which take time in proportion to the actions.
constexpr uint64_t kLeastPatience = Budget::kPerSecond / 200;
constexpr uint64_t kPatiencePerAction = 250;

// Side searches cycle through these. The lengths are coprime, so every combination comes up.
constexpr std::array kBoosts{100, 10, 1000, 100, 10'000};
constexpr std::array kCostSpreads{3, 3, 1};
constexpr std::array kDives{false, true};

}  // namespace

LazySearch::LazySearch(const GroundTask& task, World& world, SearchStatistics& statistics, uint64_t seed)
    : task_(task),
      world_(world),
      statistics_(statistics),
      random_(seed),
      patience_(kLeastPatience + kPatiencePerAction * task.action_count()) {
  start_main_search();
}

LazySearch::~LazySearch() = default;

SearchStatus LazySearch::run(Budget& budget) {
  do {
    const SearchStatus status =
        budget.lend(patience_ - stalled_work_, [&](Budget& part) { return take_turn(part); });
    if (status != SearchStatus::paused) return status;
    if (stalled_work_ >= patience_) end_turn();
  } while (!budget.exhausted());
  return SearchStatus::paused;
}

SearchStatus LazySearch::take_turn(Budget& budget) {
  if (is_main_turn_) return advance(*main_search_, budget);
  if (!pairs_ && PairAnalysis::fits(task_)) {
    analyse(budget);
    return SearchStatus::paused;
  }
  if (!side_search_) start_side_search();
  return advance(*side_search_, budget);
}

SearchStatus LazySearch::advance(AlternatingSearch& search, Budget& budget) {
  const SearchStatus status = search.run(budget);
  stalled_work_ = std::min(stalled_work_ + budget.spent(), search.stalled_work());
  if (status == SearchStatus::solved) plan_ = search.plan();
  return status;
}

void LazySearch::analyse(Budget& budget) {
  if (!unfinished_pairs_) unfinished_pairs_ = std::make_unique<PairAnalysis>(task_, world_.truth());
  if (!unfinished_pairs_->run(budget)) {
    stalled_work_ += budget.spent();
    return;
  }
  pairs_ = std::move(unfinished_pairs_);
  stalled_work_ = 0;
  // Only a task that has become much smaller is worth starting over.
  const size_t useless_count = std::ranges::count(pairs_->useless_actions(), true);
  if (useless_count > task_.action_count() / 16) {
    start_main_search();
    is_main_turn_ = true;
  }
}

void LazySearch::end_turn() {
  stalled_work_ = 0;
  side_search_.reset();
  is_main_turn_ = !is_main_turn_;
  if (is_main_turn_) patience_ += patience_ / 8;
}

void LazySearch::start_main_search() {
  const AlternationOptions options{.seed = random_.next(), .pairs = pairs_.get()};
  main_search_ = std::make_unique<AlternatingSearch>(task_, world_, statistics_, options);
}

void LazySearch::start_side_search() {
  const auto next_of = [&](const auto& choices) { return choices[side_search_count_ % choices.size()]; };
  const AlternationOptions options{random_.next(), next_of(kBoosts), next_of(kCostSpreads), next_of(kDives),
                                   pairs_.get()};
  side_search_ = std::make_unique<AlternatingSearch>(task_, world_, statistics_, options);
  ++side_search_count_;
}

}  // namespace gander::planner
