#include <doctest/doctest.h>

#include "tests/pddl/archive.hpp"
#include "tests/support/sandbox.hpp"

namespace gander::cli {
namespace {

test::Outcome run_validate(std::string_view plan, const std::string& arguments = "domain problem plan") {
  const test::Sandbox sandbox;
  sandbox.write("domain", test::Archive().domain);
  sandbox.write("problem", test::Archive().problem);
  sandbox.write("plan", plan);
  return sandbox.run("gander validate " + arguments);
}

}  // namespace

TEST_CASE("validate exits 0 for a valid plan") {
  const test::Outcome outcome = run_validate(test::kArchivePlan);
  CHECK(outcome.exit_code == 0);
  CHECK(outcome.out == "Plan valid: 2 steps, cost 4\n");
  CHECK(outcome.err.empty());
  CHECK(run_validate(test::kArchivePlan, "domain problem plan --json").out ==
        "{\"status\":\"valid\",\"valid\":true,\"length\":2,\"cost\":4}\n");
}

TEST_CASE("validate exits 1 at the first fault of an invalid plan") {
  const std::initializer_list<std::pair<std::string_view, std::string_view>> cases{
      {"", "null"},
      {"(study atlas)", "1"},
      {"(study diary) (burn atlas)", "2"},
      {"(study atlas) (burn atlas)", "1"}};
  for (const auto& [plan, step] : cases) {
    const test::Outcome outcome = run_validate(plan, "domain problem plan --json");
    CHECK(outcome.exit_code == 1);
    CHECK(outcome.out.starts_with(R"({"status":"invalid","valid":false,"failed_step":)" + std::string(step)));
  }
  CHECK(run_validate("").out == "Plan invalid: the goal is not reached: (read atlas) is false\n");
}

TEST_CASE("validate does not call a plan invalid when it cannot read its files") {
  CHECK(run_validate("(study").exit_code == 31);
  CHECK(run_validate("", "domain problem absent").exit_code == 36);
  const test::Outcome swapped = run_validate("", "problem domain plan");
  CHECK(swapped.exit_code == 31);
  CHECK(swapped.err.find("swapped") != std::string::npos);
}

}  // namespace gander::cli
