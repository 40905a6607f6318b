#include <doctest/doctest.h>

#include <sstream>

#include "base/files.hpp"
#include "pddl/reader.hpp"
#include "planner/ground/ground_world.hpp"
#include "planner/ground/grounder.hpp"
#include "planner/heuristics/blind.hpp"
#include "planner/heuristics/classical.hpp"
#include "planner/search/astar.hpp"
#include "planner/search/lazy_search.hpp"
#include "planner/state/lifted_world.hpp"
#include "planner/validation/validator.hpp"
#include "tests/support/sandbox.hpp"

namespace gander::planner {
namespace {

struct Benchmark {
  std::string domain;
  std::string problem;
  std::string optimal_cost;  // Empty if unknown.

  pddl::Task read() const {
    const auto folder = test::data_folder() / "classical";
    return pddl::read_task(pddl::read_domain(folder / domain), folder / problem);
  }
};

std::vector<Benchmark> benchmarks() {
  std::istringstream rows(read_file(test::data_folder() / "classical/tasks.csv"));
  std::vector<Benchmark> result;
  std::string row;
  for (std::getline(rows, row); std::getline(rows, row);) {
    std::istringstream cells(row);
    auto& [domain, problem, optimal_cost] = result.emplace_back();
    for (std::string* cell : {&domain, &problem, &optimal_cost}) std::getline(cells, *cell, ',');
  }
  return result;
}

Cost checked_cost(const pddl::Task& task, const Search& search) {
  const Verdict verdict = validate(task, search.plan());
  CHECK_MESSAGE(verdict.valid, verdict.reason);
  return verdict.cost;
}

TEST_CASE("A* reproduces the known optimal costs, ground and lifted" *
          doctest::skip(test::data_folder().empty())) {
  int checked = 0;
  for (const Benchmark& benchmark : benchmarks()) {
    if (benchmark.optimal_cost.empty()) continue;
    CAPTURE(benchmark.problem);
    const pddl::Task task = benchmark.read();
    Budget budget(10 * Budget::kPerSecond);
    const GroundTask ground_task = ground(task, budget).value();
    GroundWorld world(ground_task);
    for (const std::string name : {"blind", "max", "lmcut"}) {
      CAPTURE(name);
      SearchStatistics statistics;
      const auto heuristic = make_ground_heuristic(name, ground_task, world);
      AStar search(world, *heuristic, statistics);
      REQUIRE(search.run(budget) == SearchStatus::solved);
      CHECK(checked_cost(task, search) == std::stoll(benchmark.optimal_cost));
    }
    LiftedWorld lifted(task);
    BlindHeuristic blind(lifted);
    SearchStatistics statistics;
    AStar search(lifted, blind, statistics);
    REQUIRE(search.run(budget) == SearchStatus::solved);
    CHECK(checked_cost(task, search) == std::stoll(benchmark.optimal_cost));
    ++checked;
  }
  CHECK(checked == 38);
}

TEST_CASE("lazy search solves most classical tasks with little work" *
          doctest::skip(test::data_folder().empty())) {
  int solved = 0;
  for (const Benchmark& benchmark : benchmarks()) {
    CAPTURE(benchmark.problem);
    const pddl::Task task = benchmark.read();
    Budget budget(Budget::kPerSecond / 5);
    const auto ground_task = ground(task, budget);
    if (!ground_task) continue;
    GroundWorld world(*ground_task);
    SearchStatistics statistics;
    LazySearch search(*ground_task, world, statistics, 1);
    const SearchStatus status = search.run(budget);
    if (status == SearchStatus::paused) continue;
    REQUIRE(status == SearchStatus::solved);
    checked_cost(task, search);
    ++solved;
  }
  CHECK(solved >= 120);
}

}  // namespace
}  // namespace gander::planner
