#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <memory>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "pddl/plan.hpp"
#include "pddl/reader.hpp"
#include "planner/validation/validator.hpp"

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
  const pddl::Task task = pddl::read_task(pddl::read_domain(options.domain), options.problem);
  pddl::Plan plan;
  try {
    plan = pddl::read_plan(task, options.plan);
  } catch (const pddl::UnknownStep& unknown) {
    // The first fault may come earlier still.
    const planner::Verdict before = planner::validate(task, unknown.steps_before());
    if (before.failed_step != 0) return report_invalid(before.failed_step, before.reason, options.json);
    return report_invalid(unknown.steps_before().size() + 1, unknown.what(), options.json);
  }
  const planner::Verdict verdict = planner::validate(task, plan);
  if (!verdict.valid) return report_invalid(verdict.failed_step, verdict.reason, options.json);
  if (options.json) {
    print_json({{"status", "valid"}, {"valid", true}, {"length", plan.size()}, {"cost", verdict.cost}});
  } else {
    print_text(fmt::format("Plan valid: {} step{}, cost {}\n", plan.size(), plan.size() == 1 ? "" : "s",
                           verdict.cost));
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
  command.flag("--json", options->json, "Print the verdict as one JSON object");
  command.run([options] { return run_validate(*options); });
}

}  // namespace gander::cli
