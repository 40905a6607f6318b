#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <memory>

#include "base/files.hpp"
#include "benchmarks/report/escape.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "pddl/reader.hpp"
#include "planner/api/gander.hpp"
#include "planner/api/result_file.hpp"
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

std::string words(const Json& text) {
  return benchmarks::printable(text.get<std::string>());
}

std::string feature_text(const Json& feature) {
  return fmt::format("#{:<5} {}\n", feature["column"].get<size_t>(), words(feature["condition"]));
}

std::string weights_text(const Json& features) {
  std::string text;
  for (const Json& feature : features)
    text += fmt::format("  {:+9.2f}  {}", feature["weight"].get<double>(), feature_text(feature));
  return text;
}

std::string member_text(const Json& member) {
  std::string text = fmt::format("\nMember {}: {} search with {}\n", member["member"].get<size_t>(),
                                 words(member["strategy"]), words(member["recipe"]));
  if (!member["goal_order"].empty()) text += "  Goal order:\n";
  for (const Json& rule : member["goal_order"]) text += fmt::format("    {}\n", words(rule));
  if (!member["distances"].empty()) text += "  Distances:\n" + weights_text(member["distances"]);
  if (member["kind"] == "gnn") {
    text +=
        "  Its network has no weights that can be read one by one. Give a task to see how it scores "
        "actions.\n";
    if (member["features"].empty()) return text;
  }
  text += fmt::format("  The heaviest {} of {} feature(s):\n", member["features"].size(),
                      member["weighted_features"].get<size_t>());
  return text + weights_text(member["features"]);
}

std::string opening_text(const Json& opening, bool has_network) {
  std::string text = fmt::format(
      "\nThe initial state scores {:.2f}. The best {} of its {} action(s) change that by:\n",
      opening["score"].get<double>(), opening["actions"].size(), opening["applicable"].get<size_t>());
  for (const Json& action : opening["actions"]) {
    text += fmt::format("{:+7.2f}  {}\n", action["change"].get<double>(), words(action["action"]));
    for (const Json& feature : action["features"]) {
      const int count = feature["count"];
      text += fmt::format("    {:+9.2f}  {} {:<3} {}", count * feature["weight"].get<double>(),
                          count > 0 ? "gains" : "loses", std::abs(count), feature_text(feature));
    }
    if (const size_t others = action["other_features"]; others > 0 || has_network) {
      std::string source = has_network ? "the network" : "";
      if (others > 0) source += fmt::format("{}{} other feature(s)", has_network ? " and " : "", others);
      text += fmt::format("    {:+9.2f}  from {}\n", action["other_change"].get<double>(), source);
    }
  }
  return text;
}

std::string as_text(const Json& explanation) {
  std::string text = fmt::format("A model of the domain {}.\n", words(explanation["domain"]));
  std::string_view separator = "Trained with ";
  for (const auto& [name, value] : explanation["training"].items())
    text += fmt::format("{}{}={}", std::exchange(separator, " "), words(name), words(value));
  if (!explanation["training"].empty()) text += '\n';
  text +=
      "Weights are in typical steps, and lower scores are better. ?a{...} is an object that is in just "
      "these\n"
      "atoms, where * stands for it.\n";
  for (const Json& member : explanation["members"]) {
    text += member_text(member);
    if (member.contains("initial_state"))
      text += opening_text(member["initial_state"], member["kind"] == "gnn");
  }
  return text;
}

ExitCode run_explain(const ExplainArguments& arguments) {
  if (arguments.problem.empty() && !(arguments.domain.empty() && arguments.dot.empty()))
    throw Error(ExitCode::bad_usage, "explaining or drawing a task takes both DOMAIN and PROBLEM");
  const std::string file = find_model(arguments.model);
  const std::string text = read_file(file);
  const auto domain =
      arguments.domain.empty() ? planner::domain_outline(text, file) : pddl::read_domain(arguments.domain);
  const planner::Model model = planner::parse_model(text, *domain, file);
  std::optional<pddl::Task> task;
  if (!arguments.problem.empty()) task = pddl::read_task(domain, arguments.problem);

  const size_t first = std::max<int64_t>(arguments.member, 1);
  const size_t last = task || arguments.member > 0 ? first : model.members.size();
  if (!arguments.dot.empty()) {
    ResultFile(arguments.dot, false, {file, arguments.domain, arguments.problem})
        .write(draw_ilg(*task, member_of(model, first).heuristic.features.graph,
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
    print_text(as_text(explanation));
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
  command.flag("--json", arguments->json, "Print the explanation as one JSON object");
  command.run([arguments] { return run_explain(*arguments); });
}

}  // namespace gander::cli
