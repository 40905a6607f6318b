#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <memory>
#include <optional>

#include "base/destination.hpp"
#include "base/files.hpp"
#include "cli/lcl.hpp"
#include "cli/output.hpp"
#include "cli/watchdog.hpp"
#include "learning/lcl/answer.hpp"
#include "learning/lcl/solver.hpp"

namespace gander::cli {
namespace {

using nlohmann::ordered_json;

struct SolveOptions {
  std::string graph;
  LclMethodOptions method;
  LclGraphOptions reading;
  std::string output;
  std::string dot;
  double seconds = 0;
  double mebibytes = 0;
  int64_t seed = 0;
  LclIsolatedOption isolated;
  bool json = false;
};

ordered_json selection(const lcl::Labelling& labelling) {
  const learning::EdgeList& graph = labelling.graph();
  ordered_json selected = ordered_json::array();
  for (uint32_t agent = 0; agent < labelling.size(); ++agent) {
    if (labelling.problem().palette != nullptr) {
      selected.push_back(ordered_json::array({graph.name(agent), labelling[agent] + 1}));
    } else if (labelling[agent] == lcl::kIn && labelling.problem().site == lcl::Site::vertex) {
      selected.push_back(graph.name(agent));
    } else if (labelling[agent] == lcl::kIn) {
      selected.push_back(
          ordered_json::array({graph.name(graph.edges[agent].one), graph.name(graph.edges[agent].other)}));
    }
  }
  return selected;
}

// The number of colours, or of selected vertices or edges.
uint32_t finish_and_count(lcl::Labelling& labelling) {
  if (labelling.problem().palette != nullptr) return labelling.pack_colours();
  uint32_t count = 0;
  for (uint32_t agent = 0; agent < labelling.size(); ++agent) count += labelling[agent] == lcl::kIn ? 1 : 0;
  return count;
}

// As comments, so that the whole output is an answer file.
std::string summary(const lcl::Problem& problem, const learning::GraphFile& file, const std::string& method,
                    const lcl::Effort& effort, uint32_t size) {
  std::string text = fmt::format("# Valid {}. {}: {}. The graph has {} vertices and {} edges.\n",
                                 problem.title, problem.palette != nullptr ? "Colours" : "Selected", size,
                                 file.graph.vertex_count, file.graph.edges.size());
  if (file.self_loops + file.repeats > 0) {
    text += fmt::format("# Self-loops left out: {}. Repeated edges left out: {}.\n", file.self_loops,
                        file.repeats);
  }
  return text + fmt::format("# Method: {}. Rounds: {}. Rejected after the first run: {}. Reruns: {}.\n",
                            method, effort.rounds, effort.first_rejected, effort.reruns);
}

ExitCode run_solve(const SolveOptions& options) {
  std::optional<Watchdog> watchdog(
      std::in_place, Watchdog::Limits{options.seconds, options.mebibytes}, [&](ExitCode code) {
        print_failure(code, "stopped before the labelling was finished", options.json);
        return false;
      });
  const LclMethodOptions::Choice choice = options.method.choose();
  if (choice.model && choice.model->design().is_supervised()) {
    throw Error(ExitCode::bad_usage,
                "a supervised model has no agents to rerun, so only `gander lcl eval` takes it");
  }
  check_outputs({options.output, options.dot}, {options.graph, choice.file});
  const learning::GraphFile file = options.reading.read(options.graph);
  lcl::Labelling labelling(*choice.problem, file.graph);
  const auto fail = [&](ExitCode code, const std::string& message) {
    watchdog.reset();
    print_failure(code, message, false);
    if (options.json) print_json({{"status", status_name(code)}, {"valid", false}, {"error", message}});
    return code;
  };
  if (const auto reason = options.isolated.obstacle(labelling)) return fail(ExitCode::unsolvable, *reason);

  Random random(options.seed);
  const lcl::Effort effort = lcl::solve(labelling, choice.algorithm, random);
  if (effort.rejected > 0) {
    return fail(ExitCode::gave_up,
                fmt::format("the verifier still rejects {} of {} agents after {} reruns; train the "
                            "model for longer, or use --method luby",
                            effort.rejected, labelling.size(), effort.reruns));
  }
  const uint32_t size = finish_and_count(labelling);
  const std::string heading = summary(*choice.problem, file, choice.method, effort, size);
  if (!options.output.empty()) write_file(options.output, heading + lcl::answer_text(labelling));
  if (!options.dot.empty()) write_file(options.dot, lcl::draw(labelling));
  watchdog.reset();
  if (!options.json) {
    print_text(options.output.empty() ? heading + lcl::answer_text(labelling) : heading);
    return ExitCode::done;
  }
  ordered_json report{{"status", status_name(ExitCode::done)},
                      {"valid", true},
                      {"problem", choice.problem->name},
                      {"method", choice.method},
                      {"vertices", file.graph.vertex_count},
                      {"edges", file.graph.edges.size()},
                      {"self_loops", file.self_loops},
                      {"repeated_edges", file.repeats},
                      {"rounds", effort.rounds},
                      {"first_rejected", effort.first_rejected},
                      {"reruns", effort.reruns},
                      {"size", size},
                      {"total_seconds", seconds_since(process_start())},
                      {"peak_memory_kb", peak_memory_kb()}};
  report["selected"] = selection(labelling);
  print_json(report);
  return ExitCode::done;
}

}  // namespace

void declare_lcl_solve(CLI::App& group) {
  const auto options = std::make_shared<SolveOptions>();
  Command command(group, "solve", "Label a graph, verify the labels and rerun the agents where they fail.",
                  "gander lcl solve roads.txt --problem matching --dot roads.dot");
  command.text("GRAPH", options->graph, "A DIMACS graph, a Gset file or a list of edges");
  options->method.declare(command);
  options->reading.declare(command);
  command.text("--output", options->output, "Write the answer here, and print only the summary");
  command.text("--dot", options->dot, "Write a drawing for Graphviz here");
  options->isolated.declare(command);
  command.limits(options->seconds, options->mebibytes);
  command.seed(options->seed);
  command.json(options->json);
  command.run([options] { return run_solve(*options); });
}

}  // namespace gander::cli
