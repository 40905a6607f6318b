#include "planner/solver/solver.hpp"

#include "base/parallel.hpp"
#include "learning/gnn/engine.hpp"
#include "planner/solver/portfolio.hpp"
#include "planner/solver/tactics.hpp"
#include "planner/validation/validator.hpp"

namespace gander::planner {
namespace {

// Threads divide the tactics. Where there are more threads than tactics, they repeat them with other seeds.
std::vector<Tactic> tactics_of_thread(const std::vector<Tactic>& all, size_t thread, size_t threads) {
  std::vector<Tactic> own;
  for (size_t number = thread; number < std::max(all.size(), threads); number += threads) {
    Tactic tactic = all[number % all.size()];
    if (number >= all.size()) {
      if (tactic.is_sole) break;
      if (tactic.search != Tactic::Search::lazy && !tactic.is_dive()) tactic.search = Tactic::Search::climb;
      tactic.seed = combine(tactic.seed, number);
    }
    own.push_back(tactic);
  }
  return own;
}

}  // namespace

Solver::Solver(const pddl::Task& task, const SolveOptions& options)
    : task_(task),
      options_(options),
      tactics_(chosen_tactics(options.model, options.search, options.heuristic, options.seed)),
      statistics_(options.threads) {
  if (options.model != nullptr && !options.falls_back)
    std::erase_if(tactics_, [](const Tactic& tactic) { return tactic.model == nullptr; });
  if (options.device == "cpu") return;
  if (options.model == nullptr || !options.model->members[0].heuristic.network)
    throw Error(ExitCode::unsupported, "WL models and classical heuristics run on the CPU only");
  learning::make_engine(learning::Parameters(), {options.device});  // Throws now if there is no such device.
  for (Tactic& tactic : tactics_) tactic.device = options.device;
}

Solver::Totals Solver::totals() const {
  Totals sum;
  for (const SearchStatistics& part : statistics_) {
    sum.expanded += part.expanded.value();
    sum.evaluated += part.evaluated.value();
    sum.generated += part.generated.value();
    sum.search_seconds = std::max(sum.search_seconds, part.time.seconds());
  }
  return sum;
}

ExitCode Solver::run(const StopSignal& stop, const OnPlan& on_plan) {
  finished_.parent = &stop;
  on_plan_ = on_plan;
  parallel_for(options_.threads, options_.threads, [&](size_t thread) { work(thread); }, &finished_);
  if (best_) return ExitCode::done;
  if (is_unsolvable_) return ExitCode::unsolvable;
  return stop.raised() ? ExitCode::out_of_time : ExitCode::gave_up;
}

void Solver::work(size_t thread) {
  Workspace workspace(task_, statistics_[thread]);
  Budget budget(Budget::kUnlimited, &finished_);
  std::optional<Portfolio> portfolio(std::in_place, workspace,
                                     tactics_of_thread(tactics_, thread, options_.threads));
  const SearchStatus status = portfolio->run(budget);
  if (status == SearchStatus::unsolvable) {
    is_unsolvable_ = true;
    finished_.requested = true;
  }
  if (status != SearchStatus::solved) return;
  const pddl::Plan plan = portfolio->plan();
  portfolio.reset();
  const bool is_optimal = tactics_[0].search == Tactic::Search::astar && tactics_[0].is_admissible();
  if (!options_.anytime || is_optimal) finished_.requested = true;
  offer(plan);
  if (is_optimal) return;
  Budget rest(Budget::kUnlimited, finished_.parent);
  if (options_.shorten) finish_plan(workspace, plan, budget.spent(), rest);
  if (options_.anytime) improve(workspace, thread, budget);
}

void Solver::finish_plan(Workspace& workspace, const pddl::Plan& plan, uint64_t search_work, Budget& budget) {
  offer(budget.lend(shortening_work(search_work, plan.size()),
                    [&](Budget& part) { return shorten(workspace.lifted_world(budget), plan, part).steps; }));
}

// Each round has more work for three things: a fresh search, shortening, and a weighted A* that looks only
// for cheaper plans. When that one runs out of states, the plan is optimal.
void Solver::improve(Workspace& workspace, size_t thread, Budget& budget) {
  constexpr uint64_t kMaxRoundWork = 20 * Budget::kPerSecond;  // This bounds the memory.
  constexpr uint64_t kRestartWork = 20'000;
  constexpr std::array kWeights{5.0, 3.0, 2.0, 1.5, 1.0};
  size_t weight = 0;
  uint64_t work = std::max(budget.spent(), Budget::kPerSecond / 100);
  for (uint64_t round = 0; !budget.exhausted(); ++round, work = std::min(work + work / 4, kMaxRoundWork)) {
    if (best_so_far()->cost == 0) break;
    const auto search = [&](const std::vector<Tactic>& tactics, Budget& part) {
      Portfolio portfolio(workspace, tactics);
      const SearchStatus status = portfolio.run(part);
      if (status == SearchStatus::solved) finish_plan(workspace, portfolio.plan(), part.spent(), part);
      return status;
    };
    budget.lend(work, [&](Budget& part) {
      for (uint64_t restart = 0; !part.exhausted(); ++restart) {
        std::vector<Tactic> tactics = tactics_;
        std::ranges::rotate(tactics, tactics.begin() + (round + restart) % tactics.size());
        for (Tactic& tactic : tactics)
          tactic.seed = combine_all(options_.seed, std::array{thread, round, restart});
        search(tactics, part);
        part.spend(kRestartWork);
      }
      return true;
    });
    finish_plan(workspace, best_so_far()->steps, 4 * work, budget);
    const Tactic bounded{
        .search = Tactic::Search::astar, .heuristic = "ff", .astar = {kWeights[weight], best_so_far()->cost}};
    const SearchStatus status = budget.lend(work, [&](Budget& part) { return search({bounded}, part); });
    if (status == SearchStatus::solved) weight = std::min(weight + 1, kWeights.size() - 1);
    if (status == SearchStatus::unsolvable) break;
  }
  finished_.requested = true;
}

void Solver::offer(const pddl::Plan& plan) {
  const std::lock_guard lock(mutex_);
  if (best_ && best_->steps == plan) return;
  const Verdict verdict = validate(task_, plan);
  if (!verdict.valid)
    throw Error(ExitCode::internal_error, "internal error: the plan found is invalid: " + verdict.reason);
  PricedPlan priced{plan, verdict.cost};
  if (best_ && !priced.beats(*best_)) return;
  best_ = std::move(priced);
  if (on_plan_) on_plan_(*best_);
}

std::optional<PricedPlan> Solver::best_so_far() {
  const std::lock_guard lock(mutex_);
  return best_;
}

}  // namespace gander::planner
