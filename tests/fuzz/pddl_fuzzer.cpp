// Fuzzes the PDDL reader, the plan reader and the validator.
#include <algorithm>
#include <cmath>

#include "pddl/plan.hpp"
#include "pddl/reader.hpp"
#include "planner/validation/validator.hpp"
#include "tests/fuzz/target.hpp"

namespace gander::fuzz {
namespace {

// Checking a plan is exponential in the number of quantified variables, which is no fault to report.
bool is_cheap_to_validate(const pddl::Task& task) {
  size_t most = task.goal_variables.size();
  for (const pddl::Action& action : task.domain->actions) {
    most = std::max(most, action.variables.size() - action.arity);
  }
  for (const pddl::Stratum& stratum : task.domain->strata) {
    for (const pddl::Rule& rule : stratum.rules) most = std::max(most, rule.variables.size());
  }
  return std::pow(task.objects.size(), most) < 1e5;
}

}  // namespace

// An input is a domain, a problem and a plan.
void try_input(std::string_view input) {
  const auto domain = pddl::parse_domain(take_part(input));
  const pddl::Task task = pddl::parse_task(domain, take_part(input));
  const pddl::Plan plan = pddl::parse_plan(task, input);
  require(pddl::parse_plan(task, pddl::format_plan(task, plan, 0)) == plan);
  if (!is_cheap_to_validate(task)) return;
  const planner::Verdict verdict = planner::validate(task, plan);
  require(verdict.valid == verdict.reason.empty() && verdict.failed_step <= plan.size() && verdict.cost >= 0);
}

}  // namespace gander::fuzz
