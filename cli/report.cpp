#include <nlohmann/json.hpp>

#include <memory>

#include "base/destination.hpp"
#include "base/files.hpp"
#include "benchmarks/report/formats.hpp"
#include "benchmarks/report/plots.hpp"
#include "benchmarks/suite/settings.hpp"
#include "cli/commands.hpp"
#include "cli/filter_options.hpp"
#include "cli/output.hpp"

namespace gander::cli {
namespace {

namespace fs = std::filesystem;
using namespace benchmarks;

struct ReportArguments {
  std::vector<std::string> inputs;
  FilterOptions filter;
  std::vector<std::string> configurations;
  double agile_seconds = kAgileSeconds;
  std::string csv;
  std::string latex;
  std::string html;
  std::string svg;
  bool json = false;
};

ExitCode report(const ReportArguments& arguments) {
  std::vector<std::string> inputs = arguments.inputs;
  for (const fs::path folder : arguments.inputs)
    inputs.insert(inputs.end(), {folder / kResultsFile, folder / kSettingsFile});
  check_outputs({arguments.csv, arguments.latex, arguments.html, arguments.svg}, inputs);
  const ResultTable table(arguments.inputs, arguments.filter, arguments.configurations);
  const Summary summary = summarize(table, arguments.agile_seconds);
  if (!arguments.csv.empty()) write_file(arguments.csv, format_csv(summary));
  if (!arguments.latex.empty()) write_file(arguments.latex, format_latex(summary));
  if (!arguments.html.empty()) write_file(arguments.html, format_html(table, summary));
  if (!arguments.svg.empty()) write_file(arguments.svg, coverage_plot(table));
  if (arguments.json) {
    print_json(format_json(summary));
  } else {
    print_text(format_terminal(summary));
  }
  return ExitCode::done;
}

}  // namespace

void declare_report(CLI::App& program) {
  const auto arguments = std::make_shared<ReportArguments>();
  Command command(program, "report", "Turn benchmark results into tables and plots",
                  "gander report bench-results --html report.html");
  command.texts("results", arguments->inputs, "Output folders of gander bench, or results files");
  declare_filter(command, arguments->filter);
  command.texts("--configuration", arguments->configurations,
                "Show this configuration; repeat for more. The first is compared with the others");
  command.positive("--agile-limit", arguments->agile_seconds,
                   "Seconds at which the agile score reaches 0 (default 1800)");
  command.text("--csv", arguments->csv, "Write the scores to this CSV file");
  command.text("--latex", arguments->latex, "Write the scores to this LaTeX file");
  command.text("--html", arguments->html, "Write one page with all tables and plots");
  command.text("--svg", arguments->svg, "Write the plot of coverage over time");
  command.json(arguments->json);
  command.run([arguments] { return report(*arguments); });
}

}  // namespace gander::cli
