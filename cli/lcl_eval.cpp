#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <memory>

#include "cli/lcl.hpp"
#include "cli/output.hpp"
#include "learning/lcl/evaluation.hpp"

namespace gander::cli {
namespace {

struct EvalOptions {
  std::vector<std::string> files;
  LclMethodOptions method;
  LclGraphOptions reading;
  LclFamilyOptions family;
  int64_t graphs = 0;
  int64_t horizon = 0;
  int64_t seed = 0;
  bool json = false;
};

ExitCode run_eval(const EvalOptions& options) {
  const LclMethodOptions::Choice choice = options.method.choose();
  const lcl::Family family = options.family.choose();
  const auto horizon = static_cast<uint32_t>(options.horizon);
  lcl::Accuracy accuracy;
  // Each run has a seed of its own, so that all methods meet the same graphs.
  const auto next_random = [&] { return Random(combine(options.seed, accuracy.graphs)); };
  for (const std::string& path : options.files) {
    const learning::GraphFile file = options.reading.read(path);
    for (int64_t run = 0; run < std::max<int64_t>(options.graphs, 1); ++run) {
      Random random = next_random();
      accuracy.add(*choice.problem, file.graph, choice.algorithm, random, horizon);
    }
  }
  const int64_t usual = std::clamp<int64_t>(1'000'000 / family.vertices, 1, 1000);
  for (int64_t run = 0; options.files.empty() && run < (options.graphs > 0 ? options.graphs : usual); ++run) {
    Random random = next_random();
    accuracy.add(*choice.problem, family.draw(random), choice.algorithm, random, horizon);
  }

  if (options.json) {
    print_json({{"status", "evaluated"},
                {"problem", choice.problem->name},
                {"method", choice.method},
                {"graphs", accuracy.graphs},
                {"solved", accuracy.solved},
                {"graph_accuracy", accuracy.of_graphs()},
                {"agents", accuracy.agents},
                {"accepted", accuracy.accepted},
                {"undecided", accuracy.undecided},
                {"agent_accuracy", accuracy.of_agents()},
                {"mean_rounds", accuracy.mean_rounds()}});
  } else {
    print_text(
        fmt::format("Raw accuracy of {} at {}, with no repair\n"
                    "Graphs solved:   {} of {} ({:.1f}%)\n"
                    "Agents accepted: {} of {} ({:.4f}%), with {} undecided\n"
                    "Mean rounds:     {:.1f}\n",
                    choice.method, choice.problem->title, accuracy.solved, accuracy.graphs,
                    100 * accuracy.of_graphs(), accuracy.accepted, accuracy.agents,
                    100 * accuracy.of_agents(), accuracy.undecided, accuracy.mean_rounds()));
  }
  return ExitCode::done;
}

}  // namespace

void declare_lcl_eval(CLI::App& group) {
  const auto options = std::make_shared<EvalOptions>();
  Command command(group, "eval", "Measure the agents' raw accuracy, with no repair.",
                  "gander lcl eval --problem mis --family tree --vertices 64 --graphs 1000");
  command.texts("[GRAPH]", options->files, "Graph files to use in place of generated graphs");
  options->method.declare(command);
  options->reading.declare(command);
  options->family.declare(command);
  command.integer(
      "--graphs", options->graphs, 1,
      "How many to generate (default: 1000, fewer if they are large), or how often to run each file");
  command.integer("--horizon", options->horizon, 1, INT32_MAX,
                  "The most rounds (default: 4 log2 of the vertices, at least 16)");
  command.seed(options->seed);
  command.json(options->json);
  command.run([options] { return run_eval(*options); });
}

}  // namespace gander::cli
