#include "planner/solver/workspace.hpp"

#include "planner/ground/ground_world.hpp"
#include "planner/ground/grounder.hpp"
#include "planner/heuristics/blind.hpp"
#include "planner/heuristics/classical.hpp"
#include "planner/heuristics/gnn_heuristic.hpp"
#include "planner/heuristics/goal_count.hpp"
#include "planner/search/agenda.hpp"
#include "planner/search/climb.hpp"
#include "planner/search/greedy_search.hpp"
#include "planner/search/lazy_search.hpp"

namespace gander::planner {
namespace {

constexpr uint64_t kMaxGroundingWork = 10 * Budget::kPerSecond;
constexpr size_t kMaxStoredChildren = 40'000'000;  // About 1.5 GB.

// A plateau is seldom larger than a few visits to every atom.
uint64_t patience_for(const LiftedWorld& world) {
  return 100'000 + std::min<uint64_t>(20'000 * world.task().objects.size(), Budget::kPerSecond / 4);
}

// Without a model to say otherwise, a goal is taken to be about its first object.
std::vector<Place> first_places(const LiftedWorld& world) {
  std::vector<Place> places = GoalDistances::candidate_places(world);
  std::erase_if(places, [](Place place) { return place.position != 0; });
  return places;
}

std::unique_ptr<Heuristic> lifted_heuristic(const Tactic& tactic, LiftedWorld& world, Budget& budget) {
  if (tactic.model != nullptr) return make_learned_heuristic(world, *tactic.model, budget, tactic.device);
  if (tactic.heuristic == "goalcount") return std::make_unique<GoalCountHeuristic>(world);
  return std::make_unique<BlindHeuristic>(world);
}

std::unique_ptr<Search> best_first_search(const Tactic& tactic, World& world, Heuristic& heuristic,
                                          SearchStatistics& statistics) {
  if (tactic.search == Tactic::Search::astar)
    return std::make_unique<AStar>(world, heuristic, statistics, tactic.astar);
  const GreedyOptions options{tactic.search == Tactic::Search::novelty,
                              tactic.is_sole ? SIZE_MAX : kMaxStoredChildren};
  return std::make_unique<GreedySearch>(world, heuristic, statistics, options);
}

}  // namespace

Tactic Tactic::of(const Member& member, uint64_t seed) {
  Tactic tactic{.search = Search::greedy, .model = &member.heuristic, .seed = seed};
  if (member.strategy == Strategy::climb) tactic.search = Search::climb;
  if (member.strategy == Strategy::agenda) tactic.search = Search::agenda;
  if (member.strategy == Strategy::novelty) tactic.search = Search::novelty;
  return tactic;
}

LiftedWorld& Workspace::lifted_world(Budget& budget) {
  if (!lifted_world_) budget.spend(8 * lifted_world_.emplace(task_).atom_count());
  return *lifted_world_;
}

bool Workspace::is_too_large_to_ground() const {
  return grounding_work_ > kMaxGroundingWork;
}

const GroundTask* Workspace::ground_task(bool insist, Budget& budget) {
  if (!ground_task_ && (insist || !is_too_large_to_ground())) {
    ground_task_ = budget.overdraw(insist ? Budget::kUnlimited : grounding_work_,
                                   [&](Budget& part) { return ground(task_, part); });
    if (!ground_task_) grounding_work_ *= 4;
  }
  return ground_task_ ? &*ground_task_ : nullptr;
}

std::optional<Attempt> Workspace::start(const Tactic& tactic, Budget& budget) {
  if (tactic.search == Tactic::Search::agenda) return start_agenda(tactic, budget);
  if (tactic.model != nullptr || tactic.heuristic == "goalcount") return start_lifted(tactic, budget);
  // Only the blind heuristic can do without the ground task.
  const bool is_blind = tactic.heuristic == "blind";
  if (const GroundTask* task = ground_task(tactic.is_sole && !is_blind, budget))
    return start_ground(tactic, *task);
  if (is_blind && is_too_large_to_ground()) return start_lifted(tactic, budget);
  return std::nullopt;
}

Attempt Workspace::start_agenda(const Tactic& tactic, Budget& budget) {
  LiftedWorld& world = lifted_world(budget);
  const std::vector<Place> places =
      tactic.model != nullptr ? tactic.model->features.distances : first_places(world);
  auto heuristic = std::make_unique<SingleGoalHeuristic>(world, places, budget);
  auto search =
      std::make_unique<Agenda>(world, *heuristic, statistics_, tactic.seed, patience_for(world) / 5);
  return {nullptr, std::move(heuristic), std::move(search)};
}

Attempt Workspace::start_lifted(const Tactic& tactic, Budget& budget) {
  LiftedWorld& world = lifted_world(budget);
  Attempt attempt{.heuristic = lifted_heuristic(tactic, world, budget)};
  if (tactic.search == Tactic::Search::climb) {
    attempt.search =
        std::make_unique<Climb>(world, *attempt.heuristic, statistics_, tactic.seed, patience_for(world));
  } else {
    attempt.search = best_first_search(tactic, world, *attempt.heuristic, statistics_);
  }
  return attempt;
}

Attempt Workspace::start_ground(const Tactic& tactic, const GroundTask& task) {
  Attempt attempt{.ground_world = std::make_unique<GroundWorld>(task)};
  World& world = *attempt.ground_world;
  if (tactic.search == Tactic::Search::lazy) {
    attempt.search = std::make_unique<LazySearch>(task, world, statistics_, tactic.seed);
  } else {
    attempt.heuristic = make_ground_heuristic(tactic.heuristic, task, world);
    attempt.search = best_first_search(tactic, world, *attempt.heuristic, statistics_);
  }
  return attempt;
}

}  // namespace gander::planner
