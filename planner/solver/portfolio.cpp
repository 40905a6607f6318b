#include "planner/solver/portfolio.hpp"

#include <algorithm>

#include "planner/search/climb.hpp"

namespace gander::planner {
namespace {

constexpr uint64_t kLeastSlice = Budget::kPerSecond / 200;
constexpr uint64_t kFirstDiveSlice = 5 * Budget::kPerSecond;
// On a task that takes this long, a climb that has never stalled is the likeliest to get
// through. Its plans are seldom the best, so a model gets longer.
constexpr uint64_t kLongSearch = Budget::kPerSecond;
constexpr uint64_t kLongLearnedSearch = 4 * Budget::kPerSecond;
constexpr uint64_t kSteadyClimbFavour = 12;

bool is_steady_climb(const std::optional<Attempt>& attempt) {
  const auto* climb = attempt ? dynamic_cast<const Climb*>(attempt->search.get()) : nullptr;
  return climb != nullptr && climb->stall_count() == 0;
}

}  // namespace

Portfolio::Portfolio(Workspace& workspace, const std::vector<Tactic>& tactics) : workspace_(workspace) {
  for (const Tactic& tactic : tactics)
    entries_.push_back({tactic, std::nullopt, tactic.delay * tactic.share});
}

Portfolio::Entry* Portfolio::next_entry() {
  Entry* next = nullptr;
  for (Entry& entry : entries_) {
    if (entry.has_ended) continue;
    if (next == nullptr || entry.spent / entry.tactic.share < next->spent / next->tactic.share) next = &entry;
  }
  return next;
}

SearchStatus Portfolio::run(Budget& budget) {
  while (!budget.exhausted()) {
    Entry* entry = next_entry();
    if (entry == nullptr) return SearchStatus::gave_up;
    const bool is_first_dive = entry->spent == 0 && entry->tactic.is_dive() && entry->tactic.model != nullptr;
    const uint64_t slice =
        is_first_dive ? kFirstDiveSlice : std::max(kLeastSlice * entry->tactic.share, entry->spent / 4);
    const uint64_t before = budget.spent();
    const SearchStatus status = budget.lend(slice, [&](Budget& part) { return take_turn(*entry, part); });
    const uint64_t work = budget.spent() - before;
    spent_ += work;
    const bool is_long = spent_ > (entries_[0].tactic.model != nullptr ? kLongLearnedSearch : kLongSearch);
    entry->spent += 1 + (is_long && is_steady_climb(entry->attempt) ? work / kSteadyClimbFavour : work);
    if (status == SearchStatus::solved) winner_ = entry;
    if (status == SearchStatus::solved || status == SearchStatus::unsolvable) return status;
    if (status == SearchStatus::gave_up) {
      entry->has_ended = true;
      entry->attempt.reset();
    }
  }
  return SearchStatus::paused;
}

SearchStatus Portfolio::take_turn(Entry& entry, Budget& budget) {
  if (!entry.attempt) entry.attempt = workspace_.start(entry.tactic, budget);
  if (!entry.attempt)
    return workspace_.is_too_large_to_ground() ? SearchStatus::gave_up : SearchStatus::paused;
  workspace_.statistics().time.start();
  const SearchStatus status = entry.attempt->search->run(budget);
  workspace_.statistics().time.stop();
  return status;
}

}  // namespace gander::planner
