#include <doctest/doctest.h>

#include <array>
#include <numeric>
#include <optional>

#include "learning/csp/local/engines.hpp"
#include "learning/csp/local/penalties.hpp"
#include "learning/csp/local/portfolio.hpp"
#include "learning/csp/problem/graph_problems.hpp"
#include "learning/csp/problem/moves.hpp"
#include "learning/graph/colouring.hpp"
#include "learning/graph/generators.hpp"
#include "tests/learning/csp/random_problems.hpp"

namespace gander::csp {
namespace {

using Family = RandomProblem::Family;
using MakeEngine = std::unique_ptr<Engine> (*)(const Problem&, uint64_t);

constexpr std::array kFamilies{Family::mixed,     Family::clauses, Family::cut,
                               Family::colouring, Family::pairs,   Family::wide};

void for_each_problem(uint64_t seeds, const std::function<void(const RandomProblem&, uint64_t)>& visit) {
  for (const Family family : kFamilies) {
    for (uint64_t seed = 0; seed < (family == Family::wide ? seeds / 10 : seeds); ++seed) {
      CAPTURE(family);
      CAPTURE(seed);
      visit(RandomProblem(seed, family, static_cast<double>(seed % 3) / 2), seed);
    }
  }
}

Score optimum_of(const Problem& problem) {
  std::optional<Score> best;
  for_each_assignment(problem, [&](const Assignment& assignment) {
    const Score score = score_of(problem, assignment);
    if (!best || score.is_better_than(*best)) best = score;
  });
  return *best;
}

// An engine throws if its own count of violations differs from the plain one.
Incumbent run_engine(MakeEngine make, const Problem& problem, uint64_t work, int64_t enough = 0) {
  Incumbent incumbent(problem, enough);
  const StopSignal never;
  const auto engine = make(problem, 1);
  for (int round = 0; round < 4 && !incumbent.is_enough(); ++round) {
    Turn turn(work / 4, Budget::kUnlimited, never);
    if (!engine->search(turn, incumbent)) break;
  }
  return incumbent;
}

// Random clauses that the assignment of alternating truth values satisfies.
Problem planted_formula(uint32_t variables, uint32_t clauses, int64_t weight) {
  Random random(1);
  ProblemBuilder builder;
  builder.add_variables(variables, 2);
  while (builder.problem().constraint_count() < clauses) {
    std::array<Literal, 3> literals{};
    for (Literal& literal : literals) literal = {random.below(variables), random.chance(0.5)};
    if (std::ranges::any_of(literals,
                            [](Literal one) { return (one.variable % 2 == 1) == one.is_positive; })) {
      builder.add_clause(literals, weight);
    }
  }
  return std::move(builder).build();
}

learning::EdgeList queen_graph(int side) {
  learning::EdgeList graph{static_cast<uint32_t>(side * side)};
  for (int one = 0; one < side * side; ++one) {
    for (int other = 0; other < one; ++other) {
      const int rows = one / side - other / side;
      const int columns = std::abs(one % side - other % side);
      if (rows == 0 || columns == 0 || rows == columns) {
        graph.edges.push_back({static_cast<uint32_t>(one), static_cast<uint32_t>(other)});
      }
    }
  }
  return graph;
}

}  // namespace

TEST_CASE("a built constraint problem scores every assignment as its constraints were given") {
  for_each_problem(100, [](const RandomProblem& given, uint64_t) {
    size_t differences = 0;
    for_each_assignment(given.problem(), [&](const Assignment& assignment) {
      differences += score_of(given.problem(), assignment) != given.plain_score(assignment);
    });
    CHECK(differences == 0);
  });
}

TEST_CASE("the check refuses an assignment that is not one") {
  ProblemBuilder builder;
  builder.add_variables(2, 3);
  CHECK_THROWS(score_of(builder.problem(), Assignment{0}));
  CHECK_THROWS(score_of(builder.problem(), Assignment{0, 3}));
}

TEST_CASE(
    "the violation after a move is that of the moved assignment, and zero exactly if the constraint holds") {
  for_each_problem(200, [](const RandomProblem& given, uint64_t seed) {
    const Problem& problem = given.problem();
    Random random(seed);
    const Assignment start = Position(problem, random).assignment();
    MoveEvaluator evaluator(problem);
    std::vector<Violation> after(problem.value_count());
    std::vector<Violation> unused(problem.value_count());
    size_t differences = 0;
    for (size_t index = 0; index < problem.constraint_count(); ++index) {
      differences += (evaluator.evaluate(index, start, after) == 0) != holds(problem, index, start);
      auto violation = after.begin();
      for (const Variable variable : problem.scope(index)) {
        Assignment moved = start;
        for (moved[variable] = 0; moved[variable] < problem.domain_size(variable);
             ++moved[variable], ++violation) {
          differences += (*violation == 0) != holds(problem, index, moved);
          differences += *violation != evaluator.evaluate(index, moved, unused);
        }
      }
    }
    CHECK(differences == 0);
  });
}

TEST_CASE("a wide constraint prices moves as the evaluator does") {
  size_t tried = 0;
  for_each_problem(200, [&](const RandomProblem& given, uint64_t seed) {
    const Problem& problem = given.problem();
    Random random(seed);
    Assignment now = Position(problem, random).assignment();
    MoveEvaluator evaluator(problem);
    std::vector<Violation> after(problem.value_count());
    size_t differences = 0;
    for (uint32_t index = 0; index < problem.constraint_count(); ++index) {
      const Kind kind = problem.constraint(index).kind;
      if (kind != Kind::linear && kind != Kind::all_different) continue;
      WideConstraint wide(problem, index, now);
      const auto scope = problem.scope(index);
      for (size_t place = 0, first = 0; place < scope.size();
           first += problem.domain_size(scope[place++]), ++tried) {
        const int64_t violation = evaluator.evaluate(index, now, after);
        differences += wide.is_violated() != (violation > 0);
        Choice& present = now[scope[place]];
        std::vector<int64_t> penalties(problem.domain_size(scope[place]));
        wide.add_penalties(place, present, 3, penalties);
        for (Choice choice = 0; choice < penalties.size(); ++choice) {
          differences += penalties[choice] - penalties[present] != 3 * (after[first + choice] - violation);
          differences += after[first + choice] < violation && !wide.may_be_to_blame(place, present);
        }
        const Choice to = random.below(penalties.size());
        wide.move(place, std::exchange(present, to), to);
      }
    }
    CHECK(differences == 0);
  });
  CHECK(tried > 200);
}

TEST_CASE("tabu search meets wide constraints along with narrow ones in little work") {
  constexpr uint32_t kSize = 500;
  ProblemBuilder builder;
  builder.add_variables(kSize, kSize + 100);
  std::vector<Variable> all(kSize);
  std::iota(all.begin(), all.end(), 0);
  builder.add_all_different(all);
  // A random start is millions above this.
  builder.add_linear(all, std::vector<int64_t>(kSize, 1000), {.high = 140'000'000});
  for (Variable variable = 1; variable < 20; ++variable)
    builder.add_linear(std::array{variable - 1, variable}, std::array<int64_t, 2>{1, 1}, {.high = 300});
  CHECK(run_engine(make_weighted_tabu, builder.problem(), 5'000'000).is_enough());
}

TEST_CASE("backtracking meets the hard constraints or refutes them, as enumeration does") {
  std::array<size_t, 2> verdicts{};
  for_each_problem(200, [&](const RandomProblem& given, uint64_t) {
    const Incumbent found = run_engine(make_backtracking, given.problem(), Budget::kPerSecond);
    CHECK(found.is_refuted() == (optimum_of(given.problem()).hard_violated > 0));
    CHECK(found.is_refuted() != found.has_assignment());
    ++verdicts[found.is_refuted()];
  });
  CHECK(std::ranges::min(verdicts) > 200);
}

TEST_CASE("local and auto reach the optimum of small problems of every kind") {
  for_each_problem(40, [](const RandomProblem& given, uint64_t seed) {
    const Score optimum = optimum_of(given.problem());
    for (const Method& method : {Method(search_locally), Method(search_automatically)}) {
      Incumbent found(given.problem(), optimum.cost);
      CHECK(method(given.problem(), {.steps = optimum.hard_violated > 0 ? 200U : 100'000U, .seed = seed},
                   found) <= 100'000);
      CHECK(found.score() == given.plain_score(found.assignment()));
      CHECK(found.is_enough() >= (optimum.hard_violated == 0));
    }
  });
}

TEST_CASE("each clause engine solves a planted formula") {
  for (const MakeEngine make :
       {make_clause_walk, make_clause_weighting, make_weighted_tabu, make_backtracking}) {
    CHECK(run_engine(make, planted_formula(100, 420, kHard), 20'000'000).is_enough());
  }
  for (const MakeEngine make : {make_clause_annealing, make_clause_weighting}) {
    CHECK(run_engine(make, planted_formula(100, 600, INT64_MAX / 1000), 20'000'000).is_enough());
  }
}

TEST_CASE(
    "annealing finds the best cut of a grid and of a long odd cycle, whatever the scale of the weights") {
  learning::EdgeList cycle{101};
  for (uint32_t vertex = 0; vertex < 101; ++vertex) cycle.edges.push_back({vertex, (vertex + 1) % 101});
  CHECK(run_engine(make_cut_annealing, cut_problem(cycle), 20'000'000, 1).is_enough());
  learning::EdgeList grid = learning::grid(20, 20);
  for (const int32_t weight : {1, -1000, INT32_MAX}) {
    for (auto& edge : grid.edges) edge.weight = weight;
    CHECK(run_engine(make_cut_annealing, cut_problem(grid), 20'000'000).is_enough());
  }
}

TEST_CASE("each colouring engine beats the greedy colouring of a queen graph") {
  const learning::EdgeList graph = queen_graph(7);
  const Assignment greedy = greedy_colouring(graph);
  CHECK(score_of(colouring_problem(graph, learning::colour_count(greedy)), greedy).violated == 0);
  CHECK(learning::colour_count(greedy) > 7);
  CHECK(greedy_clique_size(graph) <= 7);
  CHECK(greedy_clique_size(graph) >= 5);
  const Problem problem = colouring_problem(graph, 7);
  for (const MakeEngine make :
       {make_colour_breeding, make_weighted_tabu, make_pair_walk, make_backtracking}) {
    CHECK(run_engine(make, problem, 50'000'000).is_enough());
  }
}

TEST_CASE("tabu search colours a large sparse graph in about one sweep") {
  Random random(1);
  const Problem problem = colouring_problem(learning::erdos_renyi(20'000, 0.0005, random), 8);
  CHECK(run_engine(make_weighted_tabu, problem, 600'000).is_enough());
}

TEST_CASE("searches without limits stop when their shared work is spent") {
  const Problem problem = colouring_problem(queen_graph(3), 4);
  Budget shared(100'000);
  Incumbent incumbent(problem);
  CHECK(search_locally(problem, {.shared_work = &shared}, incumbent) > 0);
  CHECK(shared.left() == 0);
  CHECK(search_locally(problem, {.shared_work = &shared}, incumbent) == 0);
  CHECK(search_locally(problem, {.steps = 10, .shared_work = &shared}, incumbent) == 10);
}

TEST_CASE("breeding keeps its count through many generations") {
  const Problem problem = colouring_problem(queen_graph(3), 4);
  CHECK(run_engine(make_colour_breeding, problem, 3'000'000).score().violated == 2);
}

TEST_CASE("a search repeats exactly, keeps to its steps, and ends when told") {
  const Problem problem = cut_problem(queen_graph(9));
  const auto run = [&](const SearchLimits& limits) {
    Incumbent incumbent(problem);
    const uint64_t steps = search_automatically(problem, limits, incumbent);
    return std::pair(steps, incumbent.assignment());
  };
  StopSignal stop;
  stop.stop_after(1e6);
  const auto first = run({.steps = 300, .runs = 3, .seed = 5});
  CHECK(first.first == 900);
  CHECK(run({.steps = 300, .runs = 3, .seed = 5, .stop = &stop}) == first);
  CHECK(run({.steps = 300, .runs = 3, .seed = 6}) != first);
  stop.requested = true;
  CHECK(run({.stop = &stop}).first == 0);
}

}  // namespace gander::csp
