#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "planner/search/shortening.hpp"
#include "planner/solver/workspace.hpp"

namespace gander::planner {

struct SolveOptions {
  const Model* model = nullptr;
  std::string search = "auto";  // Or gbfs or astar.
  std::string heuristic;        // One of those of `Tactic`, or empty to let the search choose.
  size_t threads = 1;
  uint64_t seed = 0;
  bool shorten = true;
  bool anytime = false;        // Goes on looking for cheaper plans until it is stopped or has an optimal one.
  std::string device = "cpu";  // Or cuda, for a GNN model.
  bool falls_back = true;      // On the classical searches, beside a model's members.
};

// Finds a plan for one task. Every plan that it hands out has passed the validator.
class Solver {
 public:
  // Called for each plan that is better than all before it, by one thread at a time.
  using OnPlan = std::function<void(const PricedPlan&)>;

  struct Totals {
    uint64_t expanded = 0;
    uint64_t evaluated = 0;
    uint64_t generated = 0;
    double search_seconds = 0;  // Of the busiest thread.
  };

  // The task and the model must outlive the solver.
  Solver(const pddl::Task& task, const SolveOptions& options);

  // Returns `done` if there is a plan, and otherwise `unsolvable`, `gave_up` or, when stopped, `out_of_time`.
  ExitCode run(const StopSignal& stop, const OnPlan& on_plan = {});

  const std::optional<PricedPlan>& best_plan() const { return best_; }
  // May be called while `run` is running.
  Totals totals() const;

 private:
  void work(size_t thread);
  void finish_plan(Workspace& workspace, const pddl::Plan& plan, uint64_t search_work, Budget& budget);
  void improve(Workspace& workspace, size_t thread, Budget& budget);
  void offer(const pddl::Plan& plan);
  std::optional<PricedPlan> best_so_far();

  const pddl::Task& task_;
  SolveOptions options_;
  std::vector<Tactic> tactics_;
  std::vector<SearchStatistics> statistics_;  // By thread.
  StopSignal finished_;
  OnPlan on_plan_;
  std::mutex mutex_;
  std::optional<PricedPlan> best_;
  std::atomic<bool> is_unsolvable_ = false;
};

}  // namespace gander::planner
