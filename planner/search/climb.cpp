#include "planner/search/climb.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace gander::planner {
namespace {

constexpr size_t kManySuccessors = 400;
constexpr size_t kRunnersUpTried = 4;
constexpr uint64_t kFirstGlanceWork = Budget::kPerSecond / 500;
// Glances take turns with these. The first is around the last step and a goal, and the others around a goal.
constexpr std::array<Focus::Size, 3> kGlances{{{32, 3}, {8, 1}, {16, 0}}};

}  // namespace

Climb::Climb(LiftedWorld& world, Heuristic& heuristic, SearchStatistics& statistics, uint64_t seed,
             uint64_t patience, uint64_t thorough_work)
    : world_(world),
      heuristic_(heuristic),
      random_(seed),
      patience_(patience),
      thorough_work_(thorough_work),
      tree_(world),
      escape_(world, tree_, heuristic, statistics, avoided_) {}

SearchStatus Climb::run(Budget& budget) {
  if (footholds_.empty()) {
    footholds_.push_back({kRootNode, heuristic_.evaluate(budget)});
    if (world_.is_goal()) return SearchStatus::solved;
  }
  tree_.move_to(tip(), budget);
  const SearchStatus status = climb(budget);
  tree_.move_to(kRootNode, budget);
  return status;
}

SearchStatus Climb::climb(Budget& budget) {
  while (!budget.exhausted()) {
    const Escape::Exit exit = find_way_on(budget);
    if (exit.node == kNoNode) {
      if (!budget.is_stopped()) retreat(budget);
      break;
    }
    footholds_.push_back({tree_.keep_only_path(tip(), exit.node, budget), exit.score});
    if (exit.is_goal) return SearchStatus::solved;
  }
  return SearchStatus::paused;
}

Escape::Exit Climb::find_way_on(Budget& budget) {
  const uint64_t before = budget.spent();
  const bool is_thorough = work_so_far_ <= thorough_work_;
  Escape::Exit exit;
  if (!is_thorough) exit = look_in_focus(budget);
  if (exit.node == kNoNode && successor_count_ >= kManySuccessors) exit = look_nearby(budget);
  if (exit.node == kNoNode) exit = look_everywhere(budget);
  if (is_thorough) {
    work_so_far_ += budget.spent() - before;
    work_per_step_ = work_so_far_ / footholds_.size();
  }
  return exit;
}

// Glances that fail cost about as much as the thorough look that then follows.
Escape::Exit Climb::look_in_focus(Budget& budget) {
  const uint64_t end = budget.spent() + std::max(work_per_step_, work_);
  uint64_t work = kFirstGlanceWork;
  for (size_t number = 0; budget.spent() < end && !budget.is_stopped(); ++number, work += work / 8) {
    const Escape::Exit exit = budget.overdraw(work, [&](Budget& part) { return glance(number, part); });
    if (exit.node != kNoNode) return exit;
    cut_back_to_tip(budget);
  }
  return {};
}

Escape::Exit Climb::glance(size_t number, Budget& budget) {
  const size_t turn = number % kGlances.size();
  std::vector<ObjectId> centre;
  if (turn == 0 && tip() != kRootNode) centre = world_.step_of(tree_.action(tip())).arguments;
  for (const ObjectId object : next_unmet_goal()) centre.push_back(object);
  if (!focus_) focus_.emplace(world_);
  focus_->move_to(centre, kGlances[turn], random_.next(), budget);
  return focus_->during([&] {
    world_.generate(successors_, budget);
    return escape_.run(footholds_.back().score, successors_, {}, random_.next(), budget);
  });
}

// Its objects. The goals take turns.
Tuple Climb::next_unmet_goal() {
  const std::vector<Flip>& goals = world_.goal().literals();
  while (world_.unmet_goals() > 0) {
    const Flip goal = goals[++next_goal_ % goals.size()];
    if (world_.holds(goal.atom()) != goal.becomes_true()) return world_.atoms().arguments(goal.atom());
  }
  return {};
}

// Accepts a way on only if it is no longer than the last that a full look found.
Escape::Exit Climb::look_nearby(Budget& budget) {
  return budget.overdraw(work_ / 2, [&](Budget& part) {
    escape_.generate_related(successors_, part);
    const Score score = footholds_.back().score;
    for (size_t kept = 0; kept < std::min(kRunnersUpTried, runners_up_.size());) {
      const pddl::Step& step = runners_up_[kept];
      const std::optional<Cost> cost = world_.try_step(step, flips_, part);
      if (!cost || heuristic_.evaluate_after(flips_, part) >= score) {
        runners_up_.erase(runners_up_.begin() + kept);
        continue;
      }
      world_.add_successor(step, successors_, part);
      ++kept;
    }
    const Escape::Exit exit = escape_.run(score, successors_, {price_, false}, random_.next(), part);
    if (exit.node == kNoNode) cut_back_to_tip(part);
    return exit;
  });
}

Escape::Exit Climb::look_everywhere(Budget& budget) {
  const uint64_t before = budget.spent();
  const Escape::Exit exit = budget.overdraw(patience_, [&](Budget& part) {
    world_.generate(successors_, part);
    return escape_.run(footholds_.back().score, successors_, {}, random_.next(), part);
  });
  successor_count_ = successors_.size();
  work_ = budget.spent() - before;
  price_ = exit.price;
  runners_up_.clear();
  if (exit.node == kNoNode) {
    cut_back_to_tip(budget);
    return exit;
  }
  patience_ = std::max(patience_, 3 * work_);
  if (successor_count_ >= kManySuccessors && !exit.is_goal) {
    for (const uint32_t number : escape_.runners_up())
      runners_up_.push_back(world_.step_of(successors_.actions[number]));
  }
  return exit;
}

void Climb::cut_back_to_tip(Budget& budget) {
  tree_.keep_only_path(tip(), tip(), budget);
}

// The fault is likelier to be recent, but may lie anywhere.
void Climb::retreat(Budget& budget) {
  if (stall_count_++ == 0) first_stall_ = plan();
  const size_t steps = size_t{1} << random_.below(std::bit_width(footholds_.size()) + 1);
  if (footholds_.size() > 1) avoided_.insert(world_.fingerprint());
  footholds_.resize(footholds_.size() - std::min(steps, footholds_.size() - 1));
  cut_back_to_tip(budget);
  successor_count_ = 0;
  patience_ += patience_ / 16;
}

}  // namespace gander::planner
