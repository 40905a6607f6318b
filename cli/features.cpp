#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <memory>

#include "base/destination.hpp"
#include "base/files.hpp"
#include "benchmarks/report/escape.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "planner/api/gander.hpp"
#include "planner/training/lesson_files.hpp"

namespace gander::cli {
namespace {

using planner::FeatureTable;

struct FeatureArguments {
  FeatureJob job;
  std::string output;
  std::string save_columns;
  std::string preset;
  int64_t depth = -1;
  int64_t member = 1;
  bool json = false;
};

std::string format_rows(const FeatureTable& table) {
  std::vector<std::string> tasks;
  std::ranges::transform(table.tasks, std::back_inserter(tasks), benchmarks::escape_csv);
  std::string text = "task,step\n";
  for (const FeatureTable::Row& row : table.rows) text += fmt::format("{},{}\n", tasks[row.task], row.step);
  return text;
}

void report(const FeatureArguments& arguments, const FeatureTable& table, size_t passed_over,
            bool is_stream) {
  if (arguments.json) {
    print_json({{"status", "written"},
                {"output", arguments.output},
                {"rows", table.rows.size()},
                {"columns", table.columns()},
                {"tasks", table.tasks.size()},
                {"tasks_without_plans", passed_over},
                {"unknown_colours", table.unknown_colours}});
    return;
  }
  std::string text =
      fmt::format("Wrote {}: {} state(s) of {} task(s), with {} feature(s).\n",
                  is_stream ? arguments.output : fmt::format("{0}, {0}.names and {0}.rows", arguments.output),
                  table.rows.size(), table.tasks.size(), table.columns());
  if (passed_over > 0) text += fmt::format("Passed over {} task(s) without a plan.\n", passed_over);
  if (table.unknown_colours > 0)
    text += fmt::format("Left out {} count(s) of colours that have no column.\n", table.unknown_colours);
  print_text(text);
}

ExitCode run_features(const FeatureArguments& arguments) {
  FeatureJob job = arguments.job;
  const auto files = planner::find_task_files(job.tasks);
  job.tasks.assign(files.begin(), files.end());
  if (!job.columns.empty()) job.columns = find_model(job.columns);
  if (arguments.depth >= 0) job.depth = std::min<int64_t>(arguments.depth, UINT32_MAX);
  job.is_paper = arguments.preset == "paper";
  job.member = arguments.member;

  std::vector<std::string> inputs = job.tasks;
  inputs.insert(inputs.end(), {job.domain, job.columns});
  if (!job.plans.empty())
    std::ranges::copy(planner::find_plan_files(job.plans, job.tasks), std::back_inserter(inputs));
  // Nothing can lie beside a stream.
  const bool is_stream = Destination(arguments.output).is_stream();
  const std::string names = is_stream ? "" : arguments.output + ".names";
  const std::string rows = is_stream ? "" : arguments.output + ".rows";
  check_outputs({arguments.output, names, rows, arguments.save_columns}, inputs);

  const FeatureTable table = features(job);
  write_file(arguments.output, format_libsvm(table));
  if (!is_stream) {
    write_file(names, format_names(table));
    write_file(rows, format_rows(table));
  }
  if (!arguments.save_columns.empty()) write_file(arguments.save_columns, format_columns(table));
  report(arguments, table, files.size() - table.tasks.size(), is_stream);
  return ExitCode::done;
}

}  // namespace

void declare_features(CLI::App& program) {
  const auto arguments = std::make_shared<FeatureArguments>();
  FeatureJob& job = arguments->job;
  Command command(program, "features", "Export the WL features of states in LIBSVM format.",
                  "gander features domain.pddl training/ --plans plans/ --output training.svm");
  command.text("DOMAIN", job.domain, "The PDDL domain file");
  command.texts("TASK_OR_FOLDER", job.tasks, "Problem files, or folders with .pddl files in or below them");
  command.required_text("--output", arguments->output,
                        "The matrix. FILE.names names its columns, and FILE.rows its rows");
  command.text("--plans", job.plans, "A folder of plans: export the states along them, with the cost left");
  command.integer("--depth", arguments->depth, 0, "WL rounds (default: 2)");
  command.flag("--multiset", job.multiset, "Use multiset colours");
  command.flag("--static-atoms", job.static_atoms, "Put static atoms in the graph");
  command.choice("--preset", arguments->preset, {"paper"}, "Plain graph, 4 WL rounds and multisets");
  command.text("--columns", job.columns, "Use just the columns of a model, or of a file from --save-columns");
  command.integer("--member", arguments->member, 1, "Which member of that model (default: 1)");
  command.text("--save-columns", arguments->save_columns, "A file to keep the columns in for later exports");
  command.json(arguments->json);
  command.run([arguments] { return run_features(*arguments); });
}

}  // namespace gander::cli
