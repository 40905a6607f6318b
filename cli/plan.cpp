#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <memory>
#include <new>

#include "base/files.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/watchdog.hpp"
#include "pddl/reader.hpp"
#include "planner/api/result_file.hpp"
#include "planner/api/shipped_models.hpp"
#include "planner/model/model_file.hpp"
#include "planner/solver/solver.hpp"

namespace gander::cli {
namespace {

struct PlanOptions {
  std::string domain;
  std::string problem;
  std::string model;
  std::string plan_file = "sas_plan";
  Watchdog::Limits limits;
  planner::SolveOptions solve;
  int64_t threads = 1;
  int64_t seed = 0;
  bool no_shorten = false;
  bool no_fallback = false;
  bool numbered = false;
  bool progress = false;
  bool json = false;
};

// What the last words need. It changes only under `file_write_mutex`.
struct Outcome {
  std::optional<planner::Solver> solver;
  std::optional<planner::Cost> cost;
  size_t length = 0;
  std::string plan_file;
};

std::string_view sentence_for(ExitCode code) {
  if (code == ExitCode::done) return "Solution found.";
  if (code == ExitCode::unsolvable) return "The task is provably unsolvable.";
  if (code == ExitCode::out_of_time) return "The time limit has been reached.";
  if (code == ExitCode::out_of_memory) return "The memory limit has been reached.";
  return "Search stopped without finding a solution.";
}

bool report(const PlanOptions& options, const Outcome& outcome, ExitCode code) {
  if (outcome.cost) code = ExitCode::done;
  const auto totals = outcome.solver ? outcome.solver->totals() : planner::Solver::Totals{};

  const double total_seconds = seconds_since(process_start());
  if (options.json) {
    using Json = nlohmann::ordered_json;
    print_json({{"status", status_name(code)},
                {"cost", outcome.cost ? Json(*outcome.cost) : Json()},
                {"length", outcome.cost ? Json(outcome.length) : Json()},
                {"plan_file", outcome.cost ? Json(outcome.plan_file) : Json()},
                {"expanded", totals.expanded},
                {"evaluated", totals.evaluated},
                {"generated", totals.generated},
                {"search_seconds", totals.search_seconds},
                {"total_seconds", total_seconds},
                {"peak_memory_kb", peak_memory_kb()}});
    return outcome.cost.has_value();
  }
  // Downward Lab reads these lines.
  std::string text = fmt::format("{}\n", sentence_for(code));
  if (outcome.cost)
    text += fmt::format("Plan length: {} step(s).\nPlan cost: {}\n", outcome.length, *outcome.cost);
  text += fmt::format("Expanded {} state(s).\nEvaluated {} state(s).\nGenerated {} state(s).\n",
                      totals.expanded, totals.evaluated, totals.generated);
  text += fmt::format("Search time: {:.6f}s\nTotal time: {:.6f}s\nPeak memory: {} KB\nsearch exit code: {}\n",
                      totals.search_seconds, total_seconds, peak_memory_kb(), static_cast<int>(code));
  print_text(text);
  return outcome.cost.has_value();
}

ExitCode run_plan(PlanOptions& options) {
  if (!options.model.empty()) options.model = find_model(options.model);
  std::optional<ResultFile> plan_file;
  Outcome outcome;
  std::optional<pddl::Task> task;
  std::optional<planner::Model> model;
  Watchdog watchdog(options.limits, [&](ExitCode code) {
    if (outcome.cost) plan_file->close();
    return report(options, outcome, code);
  });
  try {
    plan_file.emplace(options.plan_file, options.numbered,
                      std::vector{options.domain, options.problem, options.model});
    task = pddl::read_task(pddl::read_domain(options.domain), options.problem);
    if (!options.model.empty())
      options.solve.model = &model.emplace(planner::read_model(options.model, *task->domain));
    options.solve.threads = options.threads;
    options.solve.seed = options.seed;
    options.solve.shorten = !options.no_shorten;
    options.solve.falls_back = !options.no_fallback;
    {
      const std::lock_guard lock(file_write_mutex());
      outcome.solver.emplace(*task, options.solve);
    }
    const StopSignal never;
    watchdog.finish(outcome.solver->run(never, [&](const planner::PricedPlan& plan) {
      const std::lock_guard lock(file_write_mutex());
      outcome.plan_file = plan_file->write(pddl::format_plan(*task, plan.steps, plan.cost));
      outcome.cost = plan.cost;
      outcome.length = plan.steps.size();
      print_progress(options.progress, fmt::format("wrote a plan of cost {}", plan.cost));
    }));
  } catch (const std::bad_alloc&) {
    watchdog.finish(ExitCode::out_of_memory);
  }
}

}  // namespace

void declare_plan(CLI::App& program) {
  const auto options = std::make_shared<PlanOptions>();
  Command command(program, "plan", "Find a plan, with or without a trained model.",
                  "gander plan domain.pddl problem.pddl --model domain.model --time-limit 10");
  command.text("DOMAIN", options->domain, "The PDDL domain file");
  command.text("PROBLEM", options->problem, "The PDDL problem file");
  command.text("--model", options->model, "A model file from `gander train`, or the name of a shipped model");
  command.text("--plan-file", options->plan_file, "Where to write the plan");
  command.flag("--numbered", options->numbered, "Write ever better plans to FILE.1, FILE.2 and so on");
  command.limits(options->limits.seconds, options->limits.mebibytes);
  command.choice(
      "--search", options->solve.search, {"auto", "gbfs", "astar"},
      "auto combines several; gbfs is plain eager greedy search; astar is optimal with blind, max or lmcut");
  command.choice("--heuristic", options->solve.heuristic, {"blind", "goalcount", "max", "add", "ff", "lmcut"},
                 "In place of a model (default: ff for gbfs, lmcut for astar)");
  command.threads(options->threads, "Searches to run side by side (default: 1)");
  command.flag("--anytime", options->solve.anytime, "Keep writing cheaper plans until a limit or a signal");
  command.flag("--no-shorten", options->no_shorten, "Write the plan as the search found it");
  command.flag("--no-fallback", options->no_fallback,
               "Use only the model, with no classical search beside it");
  command.device(options->solve.device, "Where to run a GNN model");
  command.seed(options->seed);
  command.progress(options->progress);
  command.json(options->json);
  command.run([options] { return run_plan(*options); });
}

}  // namespace gander::cli
