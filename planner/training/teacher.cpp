#include "planner/training/teacher.hpp"

#include <ranges>

#include "planner/solver/portfolio.hpp"
#include "planner/solver/tactics.hpp"
#include "planner/training/derived_tasks.hpp"

namespace gander::planner {
namespace {

constexpr uint64_t kShorteningWork = Budget::kPerSecond / 25;

// Ties go to the new plan: a model's plans follow one strategy, and are easier to learn from.
SearchStatus attempt(Lesson& lesson, const std::vector<Tactic>& tactics, uint64_t work,
                     const StopSignal& stop) {
  SearchStatistics statistics;
  Workspace workspace(*lesson.task, statistics);
  Portfolio portfolio(workspace, tactics);
  Budget budget(work, &stop);
  const SearchStatus status = portfolio.run(budget);
  if (status == SearchStatus::unsolvable) lesson.is_final = true;
  if (status != SearchStatus::solved) return status;
  Budget shortening(tactics[0].is_admissible() ? 0 : kShorteningWork, &stop);
  PricedPlan plan = shorten(workspace.lifted_world(budget), portfolio.plan(), shortening);
  if (!lesson.plan || !lesson.plan->beats(plan)) lesson.plan = std::move(plan);
  return status;
}

}  // namespace

void Teacher::label(Lesson& lesson, uint64_t work) const {
  if (lesson.is_final) return;
  if (model_.members.empty()) {
    if (!lesson.plan) attempt(lesson, classical_tactics(seed_), work, stop_);
    return;
  }
  if (!lesson.plan) attempt(lesson, learned_tactics(model_, seed_), work, stop_);
  if (!lesson.plan) return;
  // The best member goes last, to win ties.
  for (const Member& member : std::views::reverse(model_.members)) {
    attempt(lesson, {Tactic::of(member, seed_)}, kShorteningWork, stop_);
  }
}

bool Teacher::label_optimally(Lesson& lesson, uint64_t work) const {
  if (lesson.is_final) return true;
  const Tactic optimal{.search = Tactic::Search::astar, .heuristic = "lmcut"};
  if (attempt(lesson, {optimal}, work, stop_) == SearchStatus::solved) lesson.is_final = true;
  return lesson.is_final;
}

Teacher::Review Teacher::review(const pddl::Task& task, const pddl::Plan& steps, uint64_t work) const {
  const auto solve_after = [&](size_t count) {
    Lesson rest{.task = std::make_shared<pddl::Task>(task_after(task, std::span(steps).first(count)))};
    attempt(rest, learned_tactics(model_, seed_), work, stop_);
    return rest;
  };
  if (Lesson rest = solve_after(steps.size()); rest.plan) return {std::move(rest)};
  Lesson alive = solve_after(0);
  if (!alive.plan) return {};
  size_t alive_count = 0;
  for (size_t dead_count = steps.size(); alive_count + 1 < dead_count;) {
    const size_t middle = (alive_count + dead_count) / 2;
    Lesson rest = solve_after(middle);
    (rest.plan ? alive_count : dead_count) = middle;
    if (rest.plan) alive = std::move(rest);
  }
  return {alive, Blunder{alive.task, steps[alive_count]}};
}

}  // namespace gander::planner
