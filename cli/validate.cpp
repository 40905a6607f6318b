#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <memory>

#include "base/files.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "planner/api/gander.hpp"

namespace gander::cli {
namespace {

struct ValidateOptions {
  std::string domain;
  std::string problem;
  std::string plan;
  bool json = false;
};

ExitCode report_invalid(size_t failed_step, const std::string& reason, bool json) {
  if (json) {
    print_json(
        {{"status", status_name(ExitCode::invalid_answer)},
         {"valid", false},
         {"failed_step", failed_step == 0 ? nlohmann::ordered_json() : nlohmann::ordered_json(failed_step)},
         {"reason", reason}});
  } else {
    print_text(fmt::format("Plan invalid: {}\n", reason));
  }
  return ExitCode::invalid_answer;
}

ExitCode run_validate(const ValidateOptions& options) {
  const auto [verdict, length] =
      validate(options.domain, options.problem, read_file(options.plan), options.plan);
  if (!verdict.valid) return report_invalid(verdict.failed_step, verdict.reason, options.json);
  if (options.json) {
    print_json({{"status", "valid"}, {"valid", true}, {"length", length}, {"cost", verdict.cost}});
  } else {
    print_text(fmt::format("Plan valid: {} step{}, cost {}\n", length, length == 1 ? "" : "s", verdict.cost));
  }
  return ExitCode::done;
}

}  // namespace

void declare_validate(CLI::App& program) {
  const auto options = std::make_shared<ValidateOptions>();
  Command command(program, "validate", "Check a plan. Exits 0 if it is valid and 1 if it is not.",
                  "gander validate domain.pddl problem.pddl sas_plan");
  command.text("DOMAIN", options->domain, "The PDDL domain file");
  command.text("PROBLEM", options->problem, "The PDDL problem file");
  command.text("PLAN", options->plan, "The plan file, with one step a line");
  command.json(options->json);
  command.run([options] { return run_validate(*options); });
}

}  // namespace gander::cli
