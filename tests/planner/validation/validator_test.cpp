#include "planner/validation/validator.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "tests/pddl/archive.hpp"

namespace gander::planner {
namespace {

using test::kArchivePlan;

Verdict judge(test::Edits edits, std::string_view plan = kArchivePlan) {
  const pddl::Task task = test::Archive(edits).read();
  return validate(task, pddl::parse_plan(task, plan));
}

}  // namespace

TEST_CASE("a valid plan gets its cost, or its length without a metric") {
  const Verdict verdict = judge({});
  CHECK(verdict.valid);
  CHECK(verdict.cost == 4);
  CHECK(verdict.reason.empty());
  CHECK(judge({{"(:metric minimize (total-cost))", ""}}).cost == 2);
}

TEST_CASE("the verdict names the first failing step and its false condition") {
  const Verdict verdict = judge({}, "(study diary) (move diary desk top) (study atlas)");
  CHECK_FALSE(verdict.valid);
  CHECK(verdict.failed_step == 2);
  CHECK(verdict.reason == "step 2, (move diary desk top): the precondition (near desk top) is false");
  CHECK(judge({}, "(study top)").reason == "step 1, (study top): top is not of type book, as ?b requires");
  CHECK(judge({{"(= (height top) 4)", ""}}).reason ==
        "step 1, (move atlas top desk): its cost (height top) has no value");
}

TEST_CASE("the verdict names the part of the goal that is false") {
  const auto blame = [](std::string_view goal) {
    const Verdict verdict = judge({{"(read atlas)", goal}});
    CHECK_FALSE(verdict.valid);
    CHECK(verdict.failed_step == 0);
    return verdict.reason;
  };
  CHECK(blame("(and (read atlas) (not (on atlas desk)))") ==
        "the goal is not reached: (not (on atlas desk)) is false");
  CHECK(blame("(forall (?b - book) (and (on ?b desk) (read ?b)))") ==
        "the goal is not reached: (read diary) is false");
  CHECK(blame("(exists (?x - (either book shelf)) (near desk ?x))") ==
        "the goal is not reached: (exists (?x - (either book shelf)) (near desk ?x)) is false");
}

TEST_CASE("adding an atom beats deleting it") {
  CHECK(judge({{":effect (read ?b)", ":effect (and (read ?b) (not (read ?b)))"}}).valid);
  CHECK(judge({{":effect (read ?b)", ":effect (and (read ?b) (forall (?c) (not (read ?c))))"}}).valid);
}

TEST_CASE("deleting an atom that the file repeats makes it false") {
  CHECK(judge({{"(on atlas top)", "(on atlas top) (on atlas top)"},
               {"(read atlas)", "(not (exists (?b) (on ?b top)))"}})
            .valid);
}

TEST_CASE("a step that is not of the task gets a verdict") {
  const pddl::Task task = test::Archive().read();
  for (const pddl::Step& step : pddl::Plan{{9, {}}, {1, {}}, {1, {pddl::ObjectId{99}}}}) {
    CHECK(validate(task, {step}).failed_step == 1);
  }
}

TEST_CASE("the deepest formulas allowed are evaluated and explained") {
  std::string goal = "(quiet)";
  for (int depth = 3; depth < 999; depth += 2)
    goal = fmt::format("(exists (?b - book) (imply (read atlas) {}))", goal);
  CHECK(judge({{"(read atlas)", goal}, {"diary - book", "- book diary"}}).reason.ends_with(" is false"));
  goal = "(quiet)";
  for (int depth = 3; depth < 999; ++depth) {
    goal = fmt::format("({} (?b - book) {})", depth % 2 == 0 ? "exists" : "forall", goal);
  }
  CHECK(
      judge({{"(read atlas)", goal}, {"diary - book", "- book diary"}, {"(:init", "(:init (quiet)"}}).valid);
}

}  // namespace gander::planner
