#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "planner/api/model_output.hpp"
#include "planner/api/shipped_models.hpp"
#include "planner/explain/feature_table.hpp"
#include "planner/solver/solver.hpp"
#include "planner/training/trainer.hpp"
#include "planner/validation/validator.hpp"

// Gander's jobs on files, for C++ programs, the command line and Python. Faults throw `Error`.
// The functions may run on several threads at once, and print nothing.
namespace gander {

struct TrainJob {
  std::string domain;
  std::vector<std::string> tasks;  // Files or folders.
  std::string output;              // It holds the best model so far: see `ModelOutput`.
  planner::TrainOptions options;
  std::string plans;       // A folder of plans to learn from.
  std::string save_plans;  // A folder for the teacher's plans.
  bool numbered = false;   // See `ResultFile`.
};

struct TrainedModel {
  std::string file;
  planner::TrainReport report;
  std::vector<std::string> members;  // In words.
};

struct TrainListeners {
  std::function<void(const TrainedModel&)> on_written;  // Runs under `file_write_mutex`.
  std::function<void(const std::string&)> on_progress;
};

// Returns the last model that it wrote. There is none if it solved no task or was stopped too early.
std::optional<TrainedModel> train(const TrainJob& job, const StopSignal& stop = {},
                                  const TrainListeners& listeners = {});
// The same with `output` in place of the job's, for a caller that may end the process. The caller closes it.
std::optional<TrainedModel> train(const TrainJob& job, ModelOutput& output, const StopSignal& stop,
                                  const TrainListeners& listeners);

struct PlanJob {
  std::string domain;
  std::string problem;
  std::string model;  // A file, as from `find_model`, or empty.
  planner::SolveOptions options;
};

struct FoundPlan {
  std::vector<std::string> steps;  // As in "(drive truck depot market)".
  pddl::Cost cost = 0;
  std::string text;  // The plan file.
};

struct PlanResult {
  ExitCode status = ExitCode::gave_up;  // See `Solver::run`.
  std::optional<FoundPlan> plan;
  planner::Solver::Totals totals;
};

// `on_plan` gets each plan that is better than those before it.
PlanResult plan(const PlanJob& job, const StopSignal& stop = {},
                const std::function<void(const FoundPlan&)>& on_plan = {});

struct PlanCheck {
  planner::Verdict verdict;
  size_t length = 0;  // Of a valid plan.
};

// A step that names an unknown action or object makes the plan invalid. `source` names the text in messages.
PlanCheck validate(const std::string& domain, const std::string& problem, std::string_view plan_text,
                   std::string_view source = "plan");

struct FeatureJob {
  std::string domain;
  std::vector<std::string> tasks;  // Files or folders.
  std::string
      plans;  // With this folder, the rows are the states along plans, and tasks without one have none.

  // One of four ways to choose the columns. First, all the colours that these settings give:
  std::optional<uint32_t> depth;  // The default is 2.
  bool multiset = false;
  bool static_atoms = false;
  // All the colours of the paper's settings:
  bool is_paper = false;
  // The columns of a model file:
  std::string columns;
  size_t member = 1;
  // Those of an earlier table:
  const planner::FeatureTable* like = nullptr;
};

// Throws `out_of_time` if it is stopped.
planner::FeatureTable features(const FeatureJob& job, const StopSignal& stop = {});

// Counts from 1, and throws `bad_usage` past the end.
const planner::Member& member_of(const planner::Model& model, size_t number);

}  // namespace gander
