#include "cli/lcl.hpp"

#include <fmt/ranges.h>

#include <vector>

#include "cli/commands.hpp"
#include "learning/lcl/answer.hpp"
#include "learning/lcl/catalogue.hpp"
#include "planner/api/shipped_models.hpp"

namespace gander::cli {
namespace {

std::vector<std::string> problem_names() {
  std::vector<std::string> names;
  names.reserve(lcl::kProblems.size());
  for (const lcl::Problem* problem : lcl::kProblems) names.emplace_back(problem->name);
  return names;
}

void check_agrees(const std::string& file, std::string_view option, std::string_view given,
                  std::string_view found) {
  if (given.empty() || given == found) return;
  throw Error(ExitCode::bad_input,
              fmt::format("{} is a model for {} {}, not {}", file, option, found, given));
}

}  // namespace

void declare_lcl_problem(Command& command, std::string& name) {
  std::vector<std::string_view> titles;
  titles.reserve(lcl::kProblems.size());
  for (const lcl::Problem* problem : lcl::kProblems) titles.push_back(problem->title);
  command.choice("--problem", name, problem_names(), fmt::format("In turn: {}", fmt::join(titles, ", ")));
}

const lcl::Problem& lcl_problem(const std::string& name) {
  if (const lcl::Problem* problem = lcl::problem_named(name)) return *problem;
  throw Error(ExitCode::bad_usage,
              fmt::format("--problem is required: one of {}", fmt::join(problem_names(), ", ")));
}

void LclMethodOptions::declare(Command& command) {
  declare_lcl_problem(command, problem);
  command.choice("--method", method, {"gnn", "wl", "luby"},
                 "A learned network (the default), learned rules, or Luby's algorithm");
  command.text("--model", model, "A model from `gander lcl train` (default: the shipped one)");
}

LclMethodOptions::Choice LclMethodOptions::choose() const {
  if (method == "luby") {
    if (!model.empty()) throw Error(ExitCode::bad_usage, "--method luby takes no model");
    return {&lcl_problem(problem), method, nullptr, lcl::luby_algorithm()};
  }
  const std::string name =
      model.empty() ? fmt::format("{}-{}", lcl_problem(problem).name, method.empty() ? "gnn" : method)
                    : model;
  const std::filesystem::path shipped = module_model_folder("lcl");
  const std::string file = model.empty() ? shipped / (name + ".model") : find_model(model, shipped);
  auto loaded = lcl::Model::read(file);
  const lcl::Design& design = loaded->design();
  check_agrees(name, "--problem", problem, design.problem->name);
  check_agrees(name, "--method", method, design.method);
  lcl::Algorithm algorithm = loaded->make_algorithm();
  return {design.problem, design.method, std::move(loaded), std::move(algorithm), file};
}

void LclGraphOptions::declare(Command& command) {
  command.choice("--format", format, {"auto", "dimacs", "gset", "edges"}, "The format of graph files");
}

learning::GraphFile LclGraphOptions::read(const std::string& path) const {
  using enum learning::GraphFormat;
  const auto chosen = format == "dimacs"  ? dimacs
                      : format == "gset"  ? gset
                      : format == "edges" ? edge_list
                                          : detect;
  return learning::read_graph(path, learning::Weights::ignored, chosen);
}

void LclIsolatedOption::declare(Command& command) {
  command.flag("--skip-isolated", skips, "For an edge cover, leave out the vertices that have no edge");
}

std::optional<std::string> LclIsolatedOption::obstacle(const lcl::Labelling& labelling) const {
  const auto reason = skips ? std::nullopt : lcl::why_unsolvable(labelling);
  return reason ? std::optional(*reason + "; --skip-isolated covers the others") : std::nullopt;
}

void LclFamilyOptions::declare(Command& command) {
  command.choice("--family", name, lcl::family_names(), "The kind of graphs to generate");
  command.integer("--vertices", vertices, 2, learning::kMaxVertices, "Their size (default: 16)");
}

lcl::Family LclFamilyOptions::choose() const {
  return {name, static_cast<uint32_t>(vertices)};
}

void declare_lcl(CLI::App& program) {
  CLI::App& group =
      declare_group(program, "lcl", "Label graphs with agents that have learned local algorithms.");
  for (const auto declare :
       {declare_lcl_solve, declare_lcl_verify, declare_lcl_eval, declare_lcl_train, declare_lcl_rules})
    declare(group);
}

}  // namespace gander::cli
