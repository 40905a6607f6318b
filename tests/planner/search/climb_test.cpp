#include "planner/search/climb.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "pddl/reader.hpp"
#include "planner/heuristics/goal_count.hpp"
#include "planner/validation/validator.hpp"

namespace gander::planner {
namespace {

constexpr std::string_view kClimbDomain = R"(
  (define (domain meeting)
    (:types walker place)
    (:predicates (at ?w - walker ?p - place) (path ?p ?q - place) (inn ?p - place) (met ?v ?w - walker))
    (:action walk :parameters (?w - walker ?p ?q - place)
      :precondition (and (at ?w ?p) (path ?p ?q))
      :effect (and (not (at ?w ?p)) (at ?w ?q)))
    (:action meet :parameters (?v ?w - walker ?p - place)
      :precondition (and (at ?v ?p) (at ?w ?p) (inn ?p))
      :effect (met ?v ?w))))";

// Two walkers start at the ends of a road, with the inn halfway.
pddl::Task road(int half) {
  std::string places = "p0";
  std::string paths;
  for (int place = 1; place <= 2 * half; ++place) {
    places += fmt::format(" p{}", place);
    paths += fmt::format(" (path p{0} p{1}) (path p{1} p{0})", place - 1, place);
  }
  return pddl::parse_task(
      pddl::parse_domain(kClimbDomain),
      fmt::format("(define (problem road) (:domain meeting) (:objects a b - walker {} - place)"
                  "(:init (at a p0) (at b p{}) (inn p{}) {}) (:goal (met a b)))",
                  places, 2 * half, half, paths));
}

}  // namespace

TEST_CASE("a climb brings two walkers together without trying every pair of places") {
  constexpr int kHalf = 300;
  const pddl::Task task = road(kHalf);
  LiftedWorld world(task);
  GoalCountHeuristic heuristic(world);
  SearchStatistics statistics;
  Climb climb(world, heuristic, statistics, 0, Budget::kPerSecond);
  Budget budget;
  REQUIRE(climb.run(budget) == SearchStatus::solved);
  const Verdict verdict = validate(task, climb.plan());
  CHECK(verdict.valid);
  CHECK(verdict.cost == 2 * kHalf + 1);
  CHECK(statistics.expanded.value() < kHalf * kHalf / 10);
}

}  // namespace gander::planner
