#include <nlohmann/json.hpp>

#include <memory>

#include "base/destination.hpp"
#include "base/files.hpp"
#include "benchmarks/report/escape.hpp"
#include "cli/commands.hpp"
#include "cli/explanation_text.hpp"
#include "cli/output.hpp"
#include "pddl/reader.hpp"
#include "planner/api/gander.hpp"
#include "planner/explain/drawing.hpp"
#include "planner/explain/reasons.hpp"
#include "planner/explain/wording.hpp"
#include "planner/model/model_file.hpp"
#include "planner/training/feature_counter.hpp"

namespace gander::cli {
namespace {

using Json = nlohmann::ordered_json;
using planner::Term;
using planner::Wording;

struct ExplainArguments {
  std::string model;
  std::string domain;
  std::string problem;
  std::string dot;
  int64_t member = 0;
  int64_t top = 10;
  int64_t actions = 10;
  bool json = false;
};

double in_steps(int64_t weight) {
  return static_cast<double>(weight) / planner::kWeightUnit;
}

size_t limit_of(int64_t option) {
  return option == 0 ? SIZE_MAX : option;
}

Json feature_json(const Wording& wording, const Term& term) {
  return {{"column", term.column + 1},
          {"round", wording.round(term.column)},
          {"condition", wording.condition(term.column)},
          {"weight", in_steps(term.weight)}};
}

Json member_json(const planner::Member& member, const pddl::Domain& domain, size_t top) {
  const planner::HeuristicModel& model = member.heuristic;
  const Wording wording(domain, model.features, model.vocabulary);
  Json rules = Json::array();
  for (const planner::OrderRule& rule : model.features.graph.order_rules)
    rules.push_back(describe(rule, domain));
  Json distances = Json::array();
  Json features = Json::array();
  size_t weighted = 0;
  for (const Term& term : weighted_features(model)) {
    if (term.column < planner::FeatureCounter::first_colour_column(model.features)) {
      distances.push_back(feature_json(wording, term));
    } else if (++weighted <= top) {
      features.push_back(feature_json(wording, term));
    }
  }
  return {{"kind", model.network ? "gnn" : "wl"},
          {"strategy", name_of(member.strategy)},
          {"recipe", member.recipe},
          {"typical_cost", model.typical_cost},
          {"goal_order", rules},
          {"distances", distances},
          {"weighted_features", weighted},
          {"features", features}};
}

Json opening_json(const pddl::Task& task, const planner::HeuristicModel& model,
                  const ExplainArguments& arguments) {
  const Wording wording(*task.domain, model.features, model.vocabulary);
  const planner::Opening opening = explain_opening(task, model, limit_of(arguments.actions));
  Json actions = Json::array();
  for (const planner::FirstStep& step : opening.steps) {
    Json features = Json::array();
    int64_t rest = step.change;
    for (const Term& term : step.terms) {
      if (features.size() == limit_of(arguments.top)) break;
      features.push_back(feature_json(wording, term));
      features.back()["count"] = term.count;
      rest -= term.worth();
    }
    actions.push_back({{"action", pddl::format_step(task, step.step)},
                       {"change", in_steps(step.change)},
                       {"features", features},
                       {"other_features", step.terms.size() - features.size()},
                       {"other_change", in_steps(rest)}});
  }
  return {{"score", in_steps(opening.score)}, {"applicable", opening.applicable}, {"actions", actions}};
}

ExitCode run_explain(const ExplainArguments& arguments) {
  if (arguments.problem.empty() && !(arguments.domain.empty() && arguments.dot.empty()))
    throw Error(ExitCode::bad_usage, "explaining or drawing a task takes both DOMAIN and PROBLEM");
  const std::string file = find_model(arguments.model);
  check_outputs({arguments.dot}, {file, arguments.domain, arguments.problem});
  const std::string text = read_file(file);
  const auto domain =
      arguments.domain.empty() ? planner::domain_outline(text, file) : pddl::read_domain(arguments.domain);
  const planner::Model model = planner::parse_model(text, *domain, file);
  std::optional<pddl::Task> task;
  if (!arguments.problem.empty()) task = pddl::read_task(domain, arguments.problem);

  const size_t first = std::max<int64_t>(arguments.member, 1);
  const size_t last = task || arguments.member > 0 ? first : model.members.size();
  if (!arguments.dot.empty()) {
    write_file(arguments.dot, draw_ilg(*task, member_of(model, first).heuristic.features.graph,
                                       [](std::string_view name) { return benchmarks::printable(name); }));
  }
  Json members = Json::array();
  for (size_t number = first; number <= last; ++number) {
    const planner::Member& member = member_of(model, number);
    members.push_back({{"member", number}});
    members.back().update(member_json(member, *domain, limit_of(arguments.top)));
    if (task) members.back()["initial_state"] = opening_json(*task, member.heuristic, arguments);
  }
  const Json explanation{
      {"status", "explained"}, {"domain", domain->name}, {"training", model.training}, {"members", members}};
  if (arguments.json) {
    print_json(explanation);
  } else {
    print_text(explanation_text(explanation));
  }
  return ExitCode::done;
}

}  // namespace

void declare_explain(CLI::App& program) {
  const auto arguments = std::make_shared<ExplainArguments>();
  Command command(program, "explain",
                  "Say what a model has learned, and how it scores a task's first actions.",
                  "gander explain domain.model domain.pddl problem.pddl --dot graph.dot");
  command.text("MODEL", arguments->model, "A model file, or the name of a shipped model");
  command.text("[DOMAIN]", arguments->domain, "The PDDL domain file");
  command.text("[PROBLEM]", arguments->problem, "The PDDL problem file");
  command.integer("--member", arguments->member, 1,
                  "Just this member (default: all, or the first for a task)");
  command.integer("--top", arguments->top, 0, "Features in each list, or 0 for all (default: 10)");
  command.integer("--actions", arguments->actions, 0, "First actions to explain, or 0 for all (default: 10)");
  command.text("--dot", arguments->dot, "A file to draw the graph of the initial state in, for Graphviz");
  command.json(arguments->json);
  command.run([arguments] { return run_explain(*arguments); });
}

}  // namespace gander::cli
