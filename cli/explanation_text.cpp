#include "cli/explanation_text.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <utility>

#include "benchmarks/report/escape.hpp"

namespace gander::cli {
namespace {

using Json = nlohmann::ordered_json;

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

}  // namespace

std::string explanation_text(const Json& explanation) {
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

}  // namespace gander::cli
