#include "pddl/plan.hpp"

#include <doctest/doctest.h>

#include "tests/pddl/archive.hpp"

namespace gander::pddl {

using test::Archive;
using test::kArchivePlan;

TEST_CASE("a plan is written as it is read") {
  Task task = Archive().read();
  const Plan plan = parse_plan(task, kArchivePlan);
  CHECK(plan == Plan{{0, {ObjectId{1}, ObjectId{3}, ObjectId{0}}}, {1, {ObjectId{1}}}});
  CHECK(format_plan(task, plan, 4) == std::string(kArchivePlan) + "; cost = 4 (general cost)\n");
  task.has_action_costs = false;
  CHECK(format_plan(task, {}, 0) == "; cost = 0 (unit cost)\n");
  CHECK(parse_plan(task, format_plan(task, {}, 0)).empty());
}

TEST_CASE("plans from other planners are read") {
  const Task task = Archive().read();
  for (const std::string_view text : {
           "; found (at last)\r\n\r\n( MOVE Atlas  top desk ) ; first\r\n(study atlas)",
           "0: (move atlas top desk)\n1 :(study atlas)\n",
           "0.000: (move atlas top desk) [1]\n1.001: (study atlas)[ 1.000 ]\n",
       }) {
    CHECK(parse_plan(task, text) == parse_plan(task, kArchivePlan));
  }
}

TEST_CASE("a step that the task lacks differs from broken syntax") {
  const Task task = Archive().read();
  const auto check = [&](std::string_view text, ExitCode code, std::string_view message) {
    test::check_error([&] { parse_plan(task, text); }, code, message);
  };
  check("(study diary)\n(stdy atlas)", ExitCode::invalid_answer,
        "plan:2:2: step 2: unknown action 'stdy'; did");
  check("(study atlass)", ExitCode::invalid_answer, "did you mean 'atlas'?");
  check("(study)", ExitCode::invalid_answer, "takes 1 argument, but has 0");
  check("(study atlas", ExitCode::bad_input, "the end of the file");
  check("(study atlas\n(study diary)", ExitCode::bad_input, "plan:2:1:");
  check("study atlas", ExitCode::bad_input, "expected '('");
  check("2: (study atlas)\n1.5: (move atlas top desk)", ExitCode::bad_input,
        "plan:2:1: this time is earlier");
}

}  // namespace gander::pddl
