#include "planner/training/selection.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "planner/search/climb.hpp"
#include "planner/solver/workspace.hpp"
#include "planner/training/derived_tasks.hpp"

namespace gander::planner {
namespace {

struct StageShape {
  size_t tasks;
  size_t parts;      // Training tasks in each.
  size_t survivors;  // Of the stage before.
  uint64_t work;     // For one trial.
};

constexpr uint64_t kMillisecond = Budget::kPerSecond / 1000;
constexpr std::array<StageShape, 4> kStages{{{6, 1, SIZE_MAX, 5 * kMillisecond},
                                             {20, 1, 40, 20 * kMillisecond},
                                             {6, 3, 20, 100 * kMillisecond},
                                             {4, 10, 8, 600 * kMillisecond}}};
constexpr size_t kMaxMembers = 3;
constexpr uint64_t kMaxWorkPerStep = kMillisecond;
constexpr size_t kLeaders = 3;
constexpr uint64_t kSlack = 6;

// Ten times the work is as bad as a plan that is longer by this share, and a stall is as bad as that too.
constexpr double kTenfoldWork = 0.12;
// Large tasks are denser than small ones side by side, and bring colours that no training task had. The fewer
// colours a model needs, the less that hurts.
constexpr double kTwiceTheFeatures = 0.012;
constexpr double kFewFeatures = 8;
constexpr double kFailure = -0.5;

void update_merits(std::vector<Standing>& standings, const std::vector<const Lesson*>& tasks) {
  for (Standing& standing : standings) standing.merit = 0;
  for (size_t task = 0; task < tasks.size(); ++task) {
    Cost least_cost = tasks[task]->plan ? tasks[task]->plan->cost : std::numeric_limits<Cost>::max();
    uint64_t least_work = Budget::kUnlimited;
    for (const Standing& standing : standings) {
      const Trial& trial = standing.trials[task];
      if (!trial.cost) continue;
      least_cost = std::min(least_cost, *trial.cost);
      least_work = std::min(least_work, trial.work);
    }
    // Larger tasks count for more.
    const double weight = std::sqrt(static_cast<double>(tasks[task]->task->objects.size() + 1));
    for (Standing& standing : standings) {
      const Trial& trial = standing.trials[task];
      double merit = kFailure;
      if (trial.cost) {
        const double quality = static_cast<double>(least_cost + 1) / static_cast<double>(*trial.cost + 1);
        const double effort =
            std::log10(static_cast<double>(trial.work + 1) / static_cast<double>(least_work + 1));
        merit = quality - kTenfoldWork * (effort + static_cast<double>(trial.stalls > 0));
      }
      const auto features = static_cast<double>(standing.member.heuristic.colour_weights.size());
      standing.merit += weight * (merit - kTwiceTheFeatures * std::log2(features + kFewFeatures));
    }
  }
  std::ranges::stable_sort(standings, std::greater(), &Standing::merit);
}

bool are_alike(const Member& one, const Member& other) {
  return one.heuristic.features == other.heuristic.features && one.strategy == other.strategy;
}

// Keeps the best, but passes over those that are like `alike` better ones.
void keep_unlike(std::vector<Standing>& standings, size_t count, size_t alike) {
  std::vector<Standing> kept;
  for (Standing& standing : standings) {
    const auto is_alike = [&](const Standing& better) { return are_alike(better.member, standing.member); };
    if (kept.size() < count && static_cast<size_t>(std::ranges::count_if(kept, is_alike)) < alike) {
      kept.push_back(std::move(standing));
    }
  }
  standings = std::move(kept);
}

}  // namespace

Trial run_trial(const Member& member, const pddl::Task& task, uint64_t work, uint64_t seed,
                const StopSignal& stop) {
  SearchStatistics statistics;
  Workspace workspace(task, statistics);
  Budget budget(work, &stop);
  const Attempt attempt = *workspace.start(Tactic::of(member, seed), budget);
  SearchStatus status = SearchStatus::paused;
  while (status == SearchStatus::paused && !budget.exhausted()) status = attempt.search->run(budget);
  Trial trial{.work = budget.spent()};
  if (const auto* climb = dynamic_cast<const Climb*>(attempt.search.get())) {
    trial.stalls = climb->stall_count();
    trial.first_stall = climb->first_stall();
  }
  if (status == SearchStatus::solved) {
    Budget shortening(shortening_work(trial.work, attempt.search->plan().size()) / 2, &stop);
    trial.cost = drop_needless_steps(workspace.lifted_world(budget), attempt.search->plan(), shortening).cost;
  }
  return trial;
}

Examination::Examination(std::span<const Lesson> lessons, bool with_larger_tasks, uint64_t seed) {
  // The lessons are in order of size. Unsolved ones count too, as a candidate may solve them.
  std::vector<const Lesson*> open;
  std::vector<const Lesson*> solved;
  for (const Lesson& lesson : lessons) {
    if (lesson.plan) solved.push_back(&lesson);
    if (lesson.plan || !lesson.is_final) open.push_back(&lesson);
  }
  solved.erase(solved.begin(), solved.begin() + solved.size() / 2);
  Random random(seed);
  for (const StageShape& shape : kStages) {
    if (shape.parts > 1 && !with_larger_tasks) break;
    std::vector<Lesson> stage;
    const std::vector<const Lesson*>& pool = stages.empty() || shape.parts > 1 ? solved : open;
    for (size_t number = 0; number < std::min(shape.tasks, pool.size()); ++number) {
      if (shape.parts == 1) {
        const size_t stride =
            std::max<size_t>(1, pool.size() / (stages.empty() ? shape.tasks : 2 * shape.tasks));
        stage.push_back(*pool[pool.size() - 1 - number * stride]);
        continue;
      }
      std::vector<const Lesson*> parts;
      while (parts.size() < shape.parts) parts.push_back(random.pick(pool));
      if (auto whole = side_by_side(parts)) stage.push_back(std::move(*whole));
    }
    stages.push_back(std::move(stage));
  }
}

std::vector<Standing> select_members(std::vector<Member> candidates, const Examination& examination,
                                     uint64_t seed, size_t threads, const StopSignal& stop) {
  std::vector<Standing> standings;
  standings.reserve(candidates.size());
  for (Member& member : candidates) standings.push_back({std::move(member)});
  std::vector<const Lesson*> tasks;
  for (size_t stage = 0; stage < examination.stages.size(); ++stage) {
    if (stage > 0) keep_unlike(standings, kStages[stage].survivors, kStages[stage].survivors / 4);
    const size_t first = tasks.size();
    const size_t count = examination.stages[stage].size();
    for (const Lesson& lesson : examination.stages[stage]) tasks.push_back(&lesson);
    for (Standing& standing : standings) standing.trials.resize(tasks.size());
    // The leaders set the pace: a candidate that needs many times their work has lost anyway.
    std::vector<uint64_t> limits;
    for (const Lesson& lesson : examination.stages[stage]) {
      const uint64_t steps = lesson.plan ? lesson.plan->steps.size() + 1 : kStages[stage].work;
      limits.push_back(std::min(kStages[stage].work, steps * kMaxWorkPerStep));
    }
    const auto run_trials = [&](size_t from, size_t to) {
      parallel_for((to - from) * count, threads, [&](size_t job) {
        if (stop.raised()) return;
        Standing& standing = standings[from + job / count];
        const size_t task = job % count;
        standing.trials[first + task] =
            run_trial(standing.member, *tasks[first + task]->task, limits[task], seed, stop);
      });
    };
    const size_t leaders = std::min(kLeaders, standings.size());
    run_trials(0, leaders);
    for (size_t task = 0; task < count; ++task) {
      uint64_t pace = limits[task] / (2 * kSlack);
      for (size_t leader = 0; leader < leaders; ++leader)
        pace = std::min(pace, standings[leader].trials[first + task].work);
      if (stage > 0) limits[task] = std::max(kSlack * pace, 2 * kMillisecond);
    }
    run_trials(leaders, standings.size());
    if (stop.raised()) return {};
    update_merits(standings, tasks);
  }
  keep_unlike(standings, kMaxMembers, 1);
  return standings;
}

}  // namespace gander::planner
