#include "pddl/plan.hpp"

#include <fmt/core.h>

#include "base/files.hpp"
#include "pddl/names.hpp"
#include "pddl/scanner.hpp"

namespace gander::pddl {
namespace {

// Passes the times such as "0.000:" and durations such as "[1]" before a step, however they are spaced.
// Steps run in the order of the file, so their times must not say otherwise.
void skip_timing(Scanner& scanner, double& latest_time) {
  bool in_duration = false;
  while (scanner.at_word() && scanner.peek().find_first_not_of("0123456789.:[]") == Token::npos) {
    const Token token = scanner.take();
    if (token.find_first_of("[]") != Token::npos) {
      in_duration = token.find(']') == Token::npos;
    } else if (const auto time = to_number(token.substr(0, token.find(':'))); time && !in_duration) {
      if (*time < latest_time)
        scanner.fail(token, "this time is earlier than the one before; sort the steps");
      latest_time = *time;
    }
  }
}

void append_step(const Task& task, const Step& step, std::string& text) {
  text += '(';
  text += task.domain->actions[step.action].name;
  for (const ObjectId object : step.arguments) {
    text += ' ';
    text += task.objects[object].name;
  }
  text += ')';
}

}  // namespace

Plan parse_plan(const Task& task, std::string_view text, std::string_view source) {
  Scanner scanner(text, source);
  const Names actions("action", task.domain->actions);
  const Names objects("object", task.objects);
  Plan plan;
  std::vector<Token> arguments;
  const auto reject = [&](Token at, const std::string& fault) {
    const std::string message = scanner.locate(at, fmt::format("step {}: {}", plan.size(), fault));
    plan.pop_back();
    throw UnknownStep(message, std::move(plan));
  };
  const auto resolve = [&](const Names& names, Token name) {
    const std::optional<uint32_t> id = names.find(name);
    if (!id) reject(name, names.describe_unknown(name));
    return *id;
  };
  double time = 0;
  for (skip_timing(scanner, time); !scanner.at_end(); skip_timing(scanner, time)) {
    scanner.open("'(' to start a step");
    const Token name = scanner.word("the name of an action");
    arguments.clear();
    while (!scanner.accept(")")) arguments.push_back(scanner.word("an object or ')'"));
    Step& step = plan.emplace_back();
    step.action = resolve(actions, name);
    const uint32_t arity = task.domain->actions[step.action].arity;
    if (arguments.size() != arity) reject(name, describe_wrong_arity(name, arity, arguments.size()));
    step.arguments.reserve(arity);
    for (const Token argument : arguments) step.arguments.push_back(ObjectId{resolve(objects, argument)});
  }
  return plan;
}

Plan read_plan(const Task& task, const std::filesystem::path& path) {
  return parse_plan(task, read_file(path), path.string());
}

std::string format_step(const Task& task, const Step& step) {
  std::string text;
  append_step(task, step, text);
  return text;
}

std::string format_plan(const Task& task, const Plan& plan, Cost cost) {
  std::string text;
  for (const Step& step : plan) {
    append_step(task, step, text);
    text += '\n';
  }
  text += fmt::format("; cost = {} ({} cost)\n", cost, task.has_action_costs ? "general" : "unit");
  return text;
}

}  // namespace gander::pddl
