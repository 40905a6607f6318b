#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <memory>

#include "cli/lcl.hpp"
#include "cli/output.hpp"

namespace gander::cli {
namespace {

struct RulesOptions {
  LclMethodOptions method{.method = "wl"};
  bool json = false;
};

ExitCode run_rules(const RulesOptions& options) {
  const LclMethodOptions::Choice choice = options.method.choose();
  const std::string table = lcl::rule_table(*choice.model->wl_rules(), choice.model->parameters());
  if (options.json) {
    print_json({{"status", "explained"}, {"problem", choice.problem->name}, {"table", table}});
  } else {
    print_text(fmt::format("Rules for {}. In each round, the first that fits applies.\n\n{}",
                           choice.problem->title, table));
  }
  return ExitCode::done;
}

}  // namespace

void declare_lcl_rules(CLI::App& group) {
  const auto options = std::make_shared<RulesOptions>();
  Command command(group, "rules", "Print a WL policy as a table of rules.", "gander lcl rules --problem mis");
  declare_lcl_problem(command, options->method.problem);
  command.text("--model", options->method.model,
               "A model from `gander lcl train --method wl` (default: the shipped one)");
  command.json(options->json);
  command.run([options] { return run_rules(*options); });
}

}  // namespace gander::cli
