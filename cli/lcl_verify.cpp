#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <memory>
#include <optional>

#include "base/files.hpp"
#include "cli/lcl.hpp"
#include "cli/output.hpp"
#include "learning/graph/line_scanner.hpp"
#include "learning/lcl/answer.hpp"

namespace gander::cli {
namespace {

using nlohmann::ordered_json;

struct VerifyOptions {
  std::string graph;
  std::string answer;
  std::string problem;
  LclGraphOptions reading;
  LclIsolatedOption isolated;
  bool json = false;
};

void add_json_answer(const std::string& text, const std::string& source, lcl::AnswerChecker& checker) {
  const auto refuse = [&](const std::string& why) { return Error(ExitCode::bad_input, source + ": " + why); };
  nlohmann::json answer;  // An ordered one would copy its members by recursion, however deep they are.
  try {
    answer = nlohmann::json::parse(text);
  } catch (const nlohmann::json::exception& error) {
    throw refuse(error.what());
  }
  if (!answer["selected"].is_array()) throw refuse("expected a list named \"selected\"");
  size_t number = 0;
  for (const nlohmann::json& entry : answer["selected"]) {
    ++number;
    // A name alone counts as a list of one.
    std::vector<std::string> parts;
    for (const nlohmann::json& part : entry) {
      if (part.is_string() || part.is_number())
        parts.push_back(part.is_string() ? part.get<std::string>() : part.dump());
    }
    if (parts.empty() || parts.size() != entry.size() ||
        !checker.add(std::vector<std::string_view>(parts.begin(), parts.end()))) {
      throw refuse(fmt::format("expected {} as entry {} of \"selected\"", checker.entry_form(), number));
    }
  }
}

ExitCode run_verify(const VerifyOptions& options) {
  const lcl::Problem& problem = lcl_problem(options.problem);
  const learning::GraphFile file = options.reading.read(options.graph);
  const std::string text = read_file(options.answer);
  lcl::Labelling labelling(problem, file.graph);
  lcl::AnswerChecker checker(labelling);
  if (learning::trimmed(text).starts_with('{')) {
    add_json_answer(text, options.answer, checker);
  } else {
    checker.add_text(text, options.answer);
  }
  std::optional<std::string> fault = options.isolated.obstacle(labelling);
  if (!fault) fault = checker.fault();
  if (options.json) {
    ordered_json report{{"status", fault ? "invalid" : "valid"}, {"valid", !fault}};
    if (fault) report["reason"] = *fault;
    print_json(report);
  } else {
    print_text(fault ? fmt::format("Not a valid {}: {}\n", problem.title, *fault)
                     : fmt::format("Valid {}\n", problem.title));
  }
  return fault ? ExitCode::invalid_answer : ExitCode::done;
}

}  // namespace

void declare_lcl_verify(CLI::App& group) {
  const auto options = std::make_shared<VerifyOptions>();
  Command command(group, "verify", "Check a labelling. Exits 0 if it is valid and 1 if it is not.",
                  "gander lcl verify roads.txt answer.txt --problem matching");
  command.text("GRAPH", options->graph, "A DIMACS graph, a Gset file or a list of edges");
  command.text("ANSWER", options->answer, "The labelling, in the text or the JSON that `solve` prints");
  declare_lcl_problem(command, options->problem);
  options->reading.declare(command);
  options->isolated.declare(command);
  command.json(options->json);
  command.run([options] { return run_verify(*options); });
}

}  // namespace gander::cli
