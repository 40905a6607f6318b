#include <doctest/doctest.h>
#include <fmt/core.h>

#include "tests/planner/walks.hpp"

namespace gander::test {
namespace {

TEST_CASE("symmetry pruning keeps the optimal cost of random tasks") {
  int pruned = 0;
  for (const SolvedTask& solved : solved_tasks()) {
    CAPTURE(solved.seed);
    planner::LiftedWorld world(solved.task);
    planner::LiftedWorld whole(solved.task, false);
    const Exploration exploration = explore(world);
    REQUIRE(exploration.optimal_cost == solved.optimal_cost);
    pruned += static_cast<int>(exploration.states < explore(whole).states);
  }
  CHECK(pruned > 5);
}

TEST_CASE("symmetry pruning keeps the optimal cost where objects only look alike, or two are needed") {
  const std::string domain = R"((define (domain d) (:constants key)
      (:predicates (raw ?x) (cut ?x) (tied ?x ?y) (open) (heavy ?x) (paired ?x) (moved))
      (:functions (total-cost) (effort ?x))
      (:derived (paired ?x) (exists (?y) (or (tied ?x ?y) (tied ?y ?x))))
      (:action cut :parameters (?x) :precondition (raw ?x)
        :effect (and (not (raw ?x)) (cut ?x) (when (heavy ?x) (moved)) (increase (total-cost) (effort ?x))))
      (:action tie :parameters (?x ?y) :precondition (and (cut ?x) (cut ?y) (not (= ?x ?y)))
        :effect (and (not (cut ?x)) (not (cut ?y)) (tied ?x ?y) (increase (total-cost) 10)))
      (:action unlock :parameters () :precondition (cut key) :effect (and (open) (increase (total-cost) 100)))))";
  struct Case {
    std::string goal;
    std::optional<pddl::Cost> cost;
    std::string init;
    int effort_of_c = 2;
  };
  const std::vector<Case> cases{
      {"(exists (?x ?y) (tied ?x ?y))", 14},
      {"(exists (?x) (tied ?x ?x))", std::nullopt},
      {"(and (tied a b) (tied d c))", 28},
      {"(open)", 102},
      {"(exists (?x) (cut ?x))", 1, "", 1},
      {"(moved)", 2, "(heavy c)"},
      {"(or (cut c) (open))", 2},
      {"(exists (?x) (and (cut ?x) (= ?x c)))", 2},
      {"(forall (?x) (imply (heavy ?x) (paired ?x)))", 28, "(heavy a) (heavy c) (heavy d)"},
      {"(forall (?x) (or (= ?x b) (paired ?x)))", 28},
      {"(and (paired c) (not (raw b)) (not (paired b)))", 16},
  };
  for (const auto& [goal, cost, init, effort_of_c] : cases) {
    INFO(std::string(goal));
    TaskText text{domain, {"a b c d"}, {init}, goal, true};
    for (const std::string object : {"key", "a", "b", "c", "d"}) {
      text.init.push_back(
          fmt::format("(raw {0}) (= (effort {0}) {1})", object, object == "c" ? effort_of_c : 2));
    }
    const pddl::Task task = text.parse();
    planner::LiftedWorld world(task);
    CHECK(explore(world).optimal_cost == cost);
  }
}

TEST_CASE("many interchangeable objects give one successor for each pattern of equal arguments") {
  TaskText text{R"((define (domain d) (:predicates (joined ?x ?y ?z))
                   (:action join :parameters (?x ?y ?z) :effect (joined ?x ?y ?z))))"};
  for (int object = 0; object < 50; ++object) text.objects.push_back("obj" + std::to_string(object));
  const pddl::Task task = text.parse();
  planner::LiftedWorld world(task);
  CHECK(moves_of(world).size() == 5);
}

}  // namespace
}  // namespace gander::test
