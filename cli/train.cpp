#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <memory>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/training.hpp"
#include "planner/api/gander.hpp"

namespace gander::cli {
namespace {

using Json = nlohmann::ordered_json;
using planner::TrainReport;

struct TrainArguments {
  TrainJob job;
  Training common;
  std::string kind = "wl";
  std::string preset;
  std::string method;
  std::string aggregation;
  int64_t width = 0;
  int64_t updates = 0;
  planner::Settings settings;
  Watchdog::Limits limits{.seconds = 295};
  int64_t rounds = 0;
  int64_t depth = -1;
  std::vector<std::string> without;
};

std::string as_text(const TrainedModel& written) {
  const TrainReport& report = written.report;
  std::string text =
      fmt::format("Wrote {} after {} round(s) and {:.1f} s.\nHas plans for {} of {} training tasks.\n",
                  written.file, report.rounds, seconds_since(process_start()), report.labelled, report.tasks);
  text += fmt::format("Chose from {} candidate(s):\n", report.candidates);
  for (const std::string& member : written.members) text += fmt::format("  {}\n", member);
  for (const auto& [result, what] :
       {std::pair(report.on_training_tasks, "large training tasks"),
        std::pair(report.on_larger_tasks, "tasks made of several training tasks")}) {
    if (result.tasks == 0) continue;
    text += fmt::format("The first succeeds in {} of {} runs on {}, with up to {} objects.\n", result.solved,
                        result.tasks, what, result.max_objects);
  }
  if (report.quality > 0)
    text += fmt::format("The teacher's plans cost {:.0f}% of what its plans cost.\n", 100 * report.quality);
  return text + fmt::format("Trust: {}.\n", report.trust());
}

Json as_json(const TrainedModel& written) {
  const TrainReport& report = written.report;
  const auto result = [](TrainReport::Result part) {
    return Json{{"tasks", part.tasks}, {"solved", part.solved}, {"max_objects", part.max_objects}};
  };
  return {{"model", written.file},
          {"rounds", report.rounds},
          {"tasks", report.tasks},
          {"labelled", report.labelled},
          {"candidates", report.candidates},
          {"members", written.members},
          {"on_training_tasks", result(report.on_training_tasks)},
          {"on_larger_tasks", result(report.on_larger_tasks)},
          {"quality", report.quality},
          {"trust", report.trust()}};
}

planner::TrainOptions options_from(const TrainArguments& arguments) {
  planner::TrainOptions options{.settings = arguments.settings,
                                .threads = static_cast<size_t>(arguments.common.threads),
                                .seed = static_cast<uint64_t>(arguments.common.seed)};
  if (arguments.rounds > 0) options.rounds = arguments.rounds;
  if (arguments.depth >= 0) options.settings.depth = arguments.depth;
  if (!arguments.method.empty()) options.settings.method = planner::method_named(arguments.method);
  options.settings.is_paper = arguments.preset == "paper";
  for (const std::string& technique : arguments.without) options.settings.switch_off(technique);
  const auto if_given = [](int64_t value) {
    return value > 0 ? std::optional<uint64_t>(value) : std::nullopt;
  };
  options.settings.choose_kind(arguments.kind, arguments.aggregation, if_given(arguments.width),
                               if_given(arguments.updates), arguments.common.device);
  return options;
}

ExitCode run_train(const TrainArguments& arguments) {
  TrainJob job = arguments.job;
  job.options = options_from(arguments);
  ModelOutput output(arguments.common.output, job.numbered);
  std::optional<TrainedModel> written;  // It changes only under `file_write_mutex`.
  const TrainListeners listeners{
      .on_written = [&](const TrainedModel& model) { written = model; },
      .on_progress = [&](const std::string& text) { print_progress(arguments.common.progress, text); }};
  const auto work = [&] {
    // Training plans by this deadline, but the watchdog ends it first.
    StopSignal stop;
    stop.stop_after(arguments.limits.seconds + 0.1, process_start());
    if (train(job, output, stop, listeners)) return;
    throw Error(ExitCode::gave_up,
                "wrote no model, as no training task was solved: add smaller tasks, or give --plans");
  };
  arguments.common.run(output, arguments.limits, work, [&](Json& object) {
    if (written) object.update(as_json(*written));
    return written ? as_text(*written) : "";
  });
}

}  // namespace

void declare_train(CLI::App& program) {
  const auto arguments = std::make_shared<TrainArguments>();
  Command command(program, "train", "Learn a heuristic for a domain from small tasks. No plans are needed.",
                  "gander train domain.pddl training/ --output domain.model");
  command.text("DOMAIN", arguments->job.domain, "The PDDL domain file");
  command.texts("TASK_OR_FOLDER", arguments->job.tasks,
                "Problem files, or folders with .pddl files in or below them");
  arguments->common.declare(command);
  command.flag("--numbered", arguments->job.numbered, "Write ever better models to FILE.1, FILE.2 and so on");
  command.choice("--kind", arguments->kind, {"wl", "gnn"}, "The kind of model");
  command.text("--plans", arguments->job.plans, "A folder of plans, matched to the tasks by file stem");
  command.text("--save-plans", arguments->job.save_plans, "A folder to write the teacher's plans to");
  command.limits(arguments->limits.seconds, arguments->limits.mebibytes);
  command.integer("--rounds", arguments->rounds, 1,
                  "Most rounds of solving, fitting and choosing (default: as many as help)");
  command.choice("--preset", arguments->preset, {"paper"},
                 "The published models: the plain graph, 4 WL rounds or layers, and regression");
  command.integer("--depth", arguments->depth, 0, planner::kMaxRounds,
                  "Use only the plain graph, with this many WL rounds or layers");
  command.flag("--multiset", arguments->settings.multiset, "Use multiset colours");
  command.flag("--static-atoms", arguments->settings.static_atoms, "Always put static atoms in the graph");
  command.choice("--fit", arguments->method, {"ranking", "precedent", "regression", "svr", "gp"},
                 "Use only this way of fitting");
  command.choice("--aggregation", arguments->aggregation, {"max", "mean", "sum"}, "Of a GNN (default: max)");
  command.integer("--width", arguments->width, 1, "Of a GNN (default: 32, or 64 with the preset)");
  command.integer("--updates", arguments->updates, 1,
                  "For each GNN (default: 1000, or until it stalls with the preset)");
  command.texts(
      "--without", arguments->without,
      "Leave out goal-order, supports, distances, climb, agenda, review or larger-tasks. May be repeated");
  command.run([arguments] { return run_train(*arguments); });
}

}  // namespace gander::cli
