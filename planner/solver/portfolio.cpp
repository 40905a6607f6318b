#include "planner/solver/portfolio.hpp"

#include <algorithm>

namespace gander::planner {
namespace {

constexpr uint64_t kLeastSlice = Budget::kPerSecond / 200;
constexpr uint64_t kFirstDiveSlice = 5 * Budget::kPerSecond;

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
    entry->spent += 1 + budget.spent() - before;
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
