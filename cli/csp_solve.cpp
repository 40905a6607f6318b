#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <csignal>
#include <memory>

#include "cli/csp.hpp"
#include "cli/output.hpp"
#include "cli/watchdog.hpp"
#include "learning/csp/solve/answer_text.hpp"
#include "learning/graph/colouring.hpp"

namespace gander::cli {
namespace {

using csp::Answer;
using csp::Goal;
using csp::Instance;

struct SolveArguments {
  std::string file;
  CspSearchOptions search;
};

StopSignal stop;

// A search that is told to end still gives its best answer, which the MaxSAT Evaluation counts on.
void stop_on_signals() {
  struct sigaction action = {};
  action.sa_handler = [](int) { stop.requested = true; };
  action.sa_flags = SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM, SIGXCPU}) sigaction(signal, &action, nullptr);
}

nlohmann::ordered_json as_json(const Instance& instance, const Answer& answer) {
  const csp::Score& score = answer.score;
  nlohmann::ordered_json object{{"status", score.violated == 0        ? "solved"
                                           : score.hard_violated == 0 ? "feasible"
                                                                      : "unknown"},
                                {"problem", goal_name(instance.goal)},
                                {"violated", score.violated}};
  if (instance.goal == Goal::maxsat) {
    object["hard_violated"] = score.hard_violated;
    object["cost"] = score.cost;
  }
  if (instance.goal == Goal::maxcut) object["cut"] = *answer.objective;
  if (instance.goal == Goal::color) object["colors"] = learning::colour_count(answer.assignment);
  object["refuted"] = answer.is_refuted;
  object["steps"] = answer.steps;
  object["total_seconds"] = seconds_since(process_start());
  object["peak_memory_kb"] = peak_memory_kb();
  if (!instance.remarks.empty()) object["remarks"] = instance.remarks;
  if (!instance.names.empty()) object["names"] = instance.names;
  object["assignment"] = values_of(instance, answer);
  return object;
}

ExitCode run_solve(const std::string& file, const CspSearchOptions& search) {
  const csp::Method method = search.method.load();
  if (search.seconds > 0) stop.stop_after(search.seconds, process_start());
  csp::ReadOptions reading = search.reading();
  reading.stop = &stop;
  const Instance instance = csp::read_instance(file, reading);
  stop_on_signals();
  if (!search.json) {
    for (const std::string& remark : instance.remarks) print_text(fmt::format("c {}\n", remark));
  }
  csp::SolveOptions options{search.limits()};
  options.limits.stop = &stop;
  options.on_improvement = [&](const Answer& answer) {
    if (answer.objective && !search.json) {
      print_text(fmt::format("o {}\n", *answer.objective));
    } else {
      print_progress(search.progress, fmt::format("{} violated", answer.score.violated));
    }
  };
  const Answer answer = solve(instance, method, options);
  if (search.json) {
    print_json(as_json(instance, answer));
  } else {
    print_text(answer_text(instance, answer));
  }
  return answer.score.violated == 0 ? ExitCode::satisfied : ExitCode::done;
}

}  // namespace

void declare_csp_solve(CLI::App& group) {
  const auto given = std::make_shared<SolveArguments>();
  Command command(group, "solve", "Solve one problem. Exits 10 if every constraint holds, and otherwise 0.",
                  "gander csp solve graph.col --colors 4 --time-limit 10");
  command.text("FILE", given->file, "CNF, WCNF, XCSP3, Model RB, a DIMACS or Gset graph, or an edge list");
  given->search.declare(command);
  command.run([given] { return run_solve(given->file, given->search); });
}

}  // namespace gander::cli
