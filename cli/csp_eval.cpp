#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <memory>

#include "cli/csp.hpp"
#include "cli/output.hpp"
#include "learning/csp/solve/evaluation.hpp"

namespace gander::cli {
namespace {

using csp::FileResult;
using csp::GroupResult;
using Json = nlohmann::ordered_json;

struct EvalArguments {
  std::vector<std::string> paths;
  CspSearchOptions search;
  std::string best_known;
  std::string column;
  std::string journal;
  bool keeps_going = false;
};

template <class Number>
Json or_null(const std::optional<Number>& number) {
  return number ? Json(*number) : Json();
}

std::string cell(const std::optional<int64_t>& number) {
  return number ? std::to_string(*number) : "-";
}

std::string cell(const std::optional<double>& number) {
  return number ? fmt::format("{:.2f}", *number) : "-";
}

Json as_json(const FileResult& result) {
  Json object{{"file", result.file.string()}, {"group", result.group}, {"solved", result.is_solved}};
  if (result.error) {
    object["error"] = result.error->what();
    return object;
  }
  object["violated"] = result.measured.violated;
  object["objective"] = or_null(result.measured.objective);
  object["best_known"] = or_null(result.best_known);
  object["shortfall"] = or_null(result.shortfall);
  object["steps"] = result.measured.steps;
  object["seconds"] = result.measured.seconds;
  object["cpu_seconds"] = result.measured.cpu_seconds;
  return object;
}

Json as_json(const GroupResult& group) {
  return {{"group", group.group},
          {"files", group.files},
          {"solved", group.solved},
          {"unread", group.unread},
          {"mean_violated", or_null(group.violated)},
          {"mean_objective", or_null(group.objective)},
          {"mean_shortfall", or_null(group.shortfall)},
          {"mean_seconds", or_null(group.seconds)},
          {"mean_cpu_seconds", or_null(group.cpu_seconds)}};
}

// The name comes last, so that a row can be printed before the longest name is known.
std::string row(std::string_view solved, std::string_view violated, std::string_view objective,
                std::string_view shortfall, std::string_view seconds, std::string_view cpu,
                std::string_view name) {
  return fmt::format("{:>9} {:>10} {:>11} {:>10} {:>8} {:>8}  {}\n", solved, violated, objective, shortfall,
                     seconds, cpu, name);
}

std::string heading(std::string_view name) {
  return row("solved", "violated", "objective", "shortfall", "seconds", "cpu", name);
}

std::string as_row(const FileResult& result) {
  if (result.error) return row("unread", "-", "-", "-", "-", "-", result.file.string());
  const csp::Measurement& measured = result.measured;
  return row(result.is_solved ? "yes" : "no", std::to_string(measured.violated), cell(measured.objective),
             cell(result.shortfall), cell(std::optional(measured.seconds)),
             cell(std::optional(measured.cpu_seconds)), result.file.string());
}

std::string as_row(const GroupResult& group) {
  return row(fmt::format("{}/{}", group.solved, group.files), cell(group.violated), cell(group.objective),
             cell(group.shortfall), cell(group.seconds), cell(group.cpu_seconds), group.group);
}

ExitCode run_eval(const EvalArguments& given) {
  const CspSearchOptions& search = given.search;
  const auto files = csp::list_instances(given.paths);
  csp::Evaluation evaluation(search.method.load(), {.reading = search.reading(),
                                                    .limits = search.limits(),
                                                    .seconds = search.seconds,
                                                    .stops_at_best_known = !given.keeps_going,
                                                    .best_known = given.best_known,
                                                    .column = given.column,
                                                    .journal = given.journal,
                                                    .method_digest = search.method.digest()});
  ExitCode code = ExitCode::done;
  std::vector<FileResult> results;
  for (const auto& file : files) {
    if (std::error_code missing; std::filesystem::equivalent(file, given.journal, missing)) continue;
    const FileResult& result = results.emplace_back(evaluation.run(file));
    if (result.error) {
      print_failure(result.error->code(), result.error->what(), false);
      if (code == ExitCode::done) code = result.error->code();
    }
    const std::string text = fmt::format("{}{}", results.size() == 1 ? heading("file") : "", as_row(result));
    if (!search.json) {
      print_text(text);
    } else if (shows_progress(search.progress)) {
      print_aside(text);
    }
  }
  const std::vector<GroupResult> groups = summarise(results);
  if (search.json) {
    Json object{{"method", search.method.name}, {"groups", Json::array()}, {"files", Json::array()}};
    for (const GroupResult& group : groups) object["groups"].push_back(as_json(group));
    for (const FileResult& result : results) object["files"].push_back(as_json(result));
    print_json(object);
  } else {
    print_text(fmt::format("\n{}", heading("means by group")));
    for (const GroupResult& group : groups) print_text(as_row(group));
  }
  return code;
}

}  // namespace

void declare_csp_eval(CLI::App& group) {
  const auto given = std::make_shared<EvalArguments>();
  Command command(group, "eval", "Run one method on many problems, and compare with the best known values.",
                  "gander csp eval graphs/ --time-limit 30 --journal graphs.journal");
  command.texts("FILE_OR_FOLDER", given->paths, "The problems");
  given->search.declare(command);
  command.text("--best-known", given->best_known,
               "A table of best known values (default: best_known.csv beside each file)");
  command.text("--column", given->column,
               "Its column of values (default: the first that starts with `best`)");
  command.flag("--keep-going", given->keeps_going, "Search on after reaching the best known cut or cost");
  command.text("--journal", given->journal, "Keep finished runs in this file, and skip those that it has");
  command.run([given] { return run_eval(*given); });
}

}  // namespace gander::cli
