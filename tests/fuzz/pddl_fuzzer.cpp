// The libFuzzer target for the PDDL reader, the plan reader and the validator. tests/fuzz/run starts it.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "base/error.hpp"
#include "pddl/plan.hpp"
#include "pddl/reader.hpp"
#include "planner/validation/validator.hpp"

namespace gander {
namespace {

// An input is a domain, a problem and a plan, with this between them.
constexpr std::string_view kSeparator = "%%";

std::string_view take_part(std::string_view& input) {
  const std::string_view part = input.substr(0, input.find(kSeparator));
  input.remove_prefix(std::min(input.size(), part.size() + kSeparator.size()));
  return part;
}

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

void require(bool condition) {
  if (!condition) std::abort();
}

void try_input(std::string_view input) {
  const auto domain = pddl::parse_domain(take_part(input));
  const pddl::Task task = pddl::parse_task(domain, take_part(input));
  const pddl::Plan plan = pddl::parse_plan(task, input);
  require(pddl::parse_plan(task, pddl::format_plan(task, plan, 0)) == plan);
  if (!is_cheap_to_validate(task)) return;
  const planner::Verdict verdict = planner::validate(task, plan);
  require(verdict.valid == verdict.reason.empty() && verdict.failed_step <= plan.size() && verdict.cost >= 0);
}

}  // namespace
}  // namespace gander

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using gander::ExitCode;
  try {
    gander::try_input({reinterpret_cast<const char*>(data), size});
  } catch (const gander::Error& error) {
    gander::require(error.code() == ExitCode::bad_input || error.code() == ExitCode::unsupported ||
                    error.code() == ExitCode::invalid_answer);
  }
  return 0;
}
