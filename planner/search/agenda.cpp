#include "planner/search/agenda.hpp"

#include <algorithm>

namespace gander::planner {

namespace {

constexpr size_t kMaxTurnsPerGoal = 8;
constexpr size_t kSetbacksPerSlice = 16;

}  // namespace

Agenda::Agenda(LiftedWorld& world, SingleGoalHeuristic& heuristic, SearchStatistics& statistics,
               uint64_t seed, uint64_t patience)
    : world_(world),
      heuristic_(heuristic),
      random_(seed),
      patience_(patience),
      tree_(world),
      escape_(world, tree_, heuristic, statistics, avoided_),
      goals_(first_variables(world.goal().literals().size())),
      failures_(goals_.size()) {
  random_.shuffle(goals_);
}

SearchStatus Agenda::run(Budget& budget) {
  tree_.move_to(path_.back(), budget);
  const SearchStatus status = work(budget);
  tree_.move_to(kRootNode, budget);
  return status;
}

SearchStatus Agenda::work(Budget& budget) {
  const std::vector<Flip>& literals = world_.goal().literals();
  const auto is_unmet = [&](uint32_t goal) {
    return world_.holds(literals[goal].atom()) != literals[goal].becomes_true();
  };
  while (!budget.exhausted()) {
    if (world_.unmet_goals() == 0) return world_.is_goal() ? SearchStatus::solved : SearchStatus::gave_up;
    const auto turn = goals_.begin() + path_.size() - 1;
    const auto next = std::find_if(turn, goals_.end(), is_unmet);
    if (next == goals_.end()) {
      if (goals_.size() > kMaxTurnsPerGoal * literals.size()) return SearchStatus::gave_up;
      goals_.push_back(*std::ranges::find_if(goals_, is_unmet));
      continue;
    }
    std::rotate(turn, next, next + 1);
    heuristic_.aim_at(*turn);
    const uint64_t before = budget.spent();
    const Escape::Exit exit = budget.overdraw(patience_, [&](Budget& part) {
      world_.generate(successors_, part);
      return escape_.run(-SingleGoalHeuristic::kGain, successors_, {}, random_.next(), part);
    });
    const uint64_t work = budget.spent() - before;
    if (exit.node != kNoNode) {
      patience_ = std::max(patience_, work + work / 2);
      path_.push_back(tree_.keep_only_path(path_.back(), exit.node, budget));
    } else {
      reschedule(work < patience_, budget);
      if (++setbacks_ % kSetbacksPerSlice == 0) break;
    }
  }
  return SearchStatus::paused;
}

// Putting goals off first finds all that are hard to reach in one pass, so that one new start serves them
// all.
void Agenda::reschedule(bool is_trapped, Budget& budget) {
  const size_t turn = path_.size() - 1;
  const auto current = goals_.begin() + turn;
  size_t resumed = turn;
  if (is_trapped && turn > 0) {
    tree_.move_to(path_.back(), budget);
    avoided_.insert(world_.fingerprint());
    resumed = turn - 1;
  } else if (const uint32_t failures = ++failures_[*current]; failures % 2 == 1) {
    std::rotate(current, current + 1, goals_.end());
  } else {
    resumed = random_.below(turn / (failures / 2) + 1);
    for (auto later = current + 1; later != goals_.end(); ++later) failures_[*later] += failures_[*later] % 2;
    std::rotate(goals_.begin() + resumed, current, goals_.end());
    patience_ += patience_ / 8;
  }
  path_.resize(resumed + 1);
  tree_.keep_only_path(path_.back(), path_.back(), budget);
}

}  // namespace gander::planner
