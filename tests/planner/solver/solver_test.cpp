#include "planner/solver/solver.hpp"

#include <doctest/doctest.h>

#include "planner/training/trainer.hpp"
#include "tests/planner/walks.hpp"

namespace gander::test {
namespace {

using namespace planner;

std::optional<Cost> cost_by_brute_force(const pddl::Task& task, const pddl::Plan& plan) {
  BruteForce reference(task);
  Cost total = 0;
  for (const pddl::Step& step : plan) {
    const std::optional<Cost> cost = reference.apply(step);
    if (!cost) return std::nullopt;
    total += *cost;
  }
  return reference.is_goal() ? std::optional(total) : std::nullopt;
}

void check_solver(const SolvedTask& solved, const SolveOptions& options, bool is_optimal = false) {
  CAPTURE(solved.seed);
  Solver solver(solved.task, options);
  StopSignal stop;
  stop.stop_after(60);  // Turns a hang into a failure.
  std::vector<PricedPlan> plans;
  const ExitCode code = solver.run(stop, [&](const PricedPlan& plan) { plans.push_back(plan); });
  REQUIRE(!stop.raised());
  REQUIRE(code == (solved.optimal_cost ? ExitCode::done : ExitCode::unsolvable));
  REQUIRE(plans.empty() == !solved.optimal_cost);
  for (size_t number = 0; number < plans.size(); ++number) {
    REQUIRE(cost_by_brute_force(solved.task, plans[number].steps) == plans[number].cost);
    if (number > 0) REQUIRE(plans[number].beats(plans[number - 1]));
  }
  if (plans.empty()) return;
  REQUIRE(solver.best_plan()->steps == plans.back().steps);
  if (is_optimal) REQUIRE(plans.back().cost == solved.optimal_cost);
}

TEST_CASE("every choice of search and heuristic agrees with brute force") {
  for (const std::string search : {"auto", "gbfs", "astar"}) {
    for (const std::string heuristic : {"", "blind", "goalcount", "max", "add", "ff", "lmcut"}) {
      INFO(search, " with ", heuristic);
      const bool is_admissible =
          heuristic.empty() || heuristic == "blind" || heuristic == "max" || heuristic == "lmcut";
      for (const SolvedTask& solved : solved_tasks()) {
        check_solver(solved, {.search = search, .heuristic = heuristic, .shorten = false},
                     search == "astar" && is_admissible);
      }
    }
  }
}

TEST_CASE("a model with random weights changes no verdict") {
  for (const SolvedTask& solved : solved_tasks()) {
    Random random(solved.seed);
    for (const Strategy strategy : {Strategy::climb, Strategy::novelty, Strategy::greedy, Strategy::agenda}) {
      Model model{{{random_model(solved.task, random), strategy}}};
      if (random.chance(0.3)) model.members.push_back({random_model(solved.task, random), Strategy::climb});
      check_solver(solved, {.model = &model, .seed = solved.seed, .shorten = random.chance(0.5)});
      if (strategy == Strategy::greedy) check_solver(solved, {.model = &model, .search = "gbfs"});
    }
  }
}

TEST_CASE("several threads change no verdict") {
  for (const SolvedTask& solved : solved_tasks()) {
    Random random(solved.seed);
    const Model model{{{random_model(solved.task, random), Strategy::climb}}};
    const size_t threads = random.between(2, 5);
    check_solver(solved, {.model = random.chance(0.5) ? &model : nullptr, .threads = threads});
    check_solver(solved, {.search = "astar", .heuristic = "max", .threads = threads}, true);
  }
}

TEST_CASE("an anytime search ends by itself with an optimal plan") {
  for (const SolvedTask& solved : solved_tasks()) {
    Random random(solved.seed);
    if (!random.chance(0.3)) continue;
    const Model model{{{random_model(solved.task, random), Strategy::climb}}};
    check_solver(solved,
                 {.model = random.chance(0.5) ? &model : nullptr,
                  .search = random.chance(0.3) ? "gbfs" : "auto",
                  .threads = 1 + random.below(2),
                  .shorten = random.chance(0.5),
                  .anytime = true},
                 true);
  }
}

TEST_CASE("a solver that is stopped never calls a solvable task unsolvable") {
  StopSignal stop;
  stop.requested = true;
  for (const SolvedTask& solved : solved_tasks()) {
    CAPTURE(solved.seed);
    const ExitCode code = Solver(solved.task, {}).run(stop);
    REQUIRE((code == ExitCode::out_of_time ||
             code == (solved.optimal_cost ? ExitCode::done : ExitCode::unsolvable)));
  }
}

TEST_CASE("training on a random task labels it rightly, and its model changes no verdict") {
  for (const SolvedTask& solved : solved_tasks()) {
    CAPTURE(solved.seed);
    if (solved.seed % 23 != 0) continue;
    std::vector<Lesson> lessons{{"task", std::make_shared<pddl::Task>(solved.task)}};
    const Model model = train(lessons, {.rounds = 1}, StopSignal());
    REQUIRE(lessons[0].plan.has_value() == solved.optimal_cost.has_value());
    REQUIRE(model.members.empty() == !solved.optimal_cost);
    if (model.members.empty()) continue;
    REQUIRE(cost_by_brute_force(solved.task, lessons[0].plan->steps) == lessons[0].plan->cost);
    check_solver(solved, {.model = &model});
  }
}

// A random walk that ends in a goal, or nothing.
std::optional<PricedPlan> rambling_plan(const pddl::Task& task, Random& random) {
  LiftedWorld world(task, false);
  PricedPlan plan;
  std::optional<PricedPlan> longest;
  for (auto moves = moves_of(world); !moves.empty() && plan.steps.size() < 25; moves = moves_of(world)) {
    const Move& move = random.pick(moves);
    world.apply(move.flips);
    plan.steps.push_back(move.step);
    plan.cost += move.cost;
    if (world.is_goal()) longest = plan;
  }
  return longest;
}

TEST_CASE("shortening never makes a plan invalid or dearer, whatever its budget") {
  int improved = 0;
  for (const SolvedTask& solved : solved_tasks()) {
    CAPTURE(solved.seed);
    Random random(solved.seed);
    LiftedWorld world(solved.task);
    const Fingerprint start = world.fingerprint();
    for (const uint64_t work : {0, 30, 100, 300, 1000, 3000, 10'000, 100'000}) {
      CAPTURE(work);
      const std::optional<PricedPlan> plan = rambling_plan(solved.task, random);
      if (!plan) continue;
      Budget budget(work);
      const PricedPlan shorter = shorten(world, plan->steps, budget);
      REQUIRE(cost_by_brute_force(solved.task, shorter.steps) == shorter.cost);
      REQUIRE(!plan->beats(shorter));
      REQUIRE(world.fingerprint() == start);
      improved += static_cast<int>(shorter.beats(*plan));
    }
  }
  CHECK(improved > 50);
}

}  // namespace
}  // namespace gander::test
