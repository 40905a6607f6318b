#include "learning/csp/policy/search.hpp"

#include <algorithm>

#include "learning/csp/policy/walk.hpp"

namespace gander::csp {
namespace {

constexpr size_t kEdgesInGpuBatch = 20'000'000;
// Runs without a limit on their steps take turns of about this much work, and at least a few steps.
constexpr uint64_t kEdgesInTurn = 4'000'000;
constexpr uint64_t kMinTurn = 8;
constexpr uint64_t kDefaultWork = 8'000'000'000;  // Roughly in nanoseconds.
constexpr uint64_t kMaxDefaultSteps = 100'000;

// The most that fit and divide the runs evenly.
size_t runs_in_batch(const Problem& problem, uint64_t runs) {
  const size_t size =
      ValueGraph(problem).edge_count() + 4 * (problem.value_count() + problem.constraint_count());
  size_t count = std::clamp<uint64_t>(kEdgesInGpuBatch / size, 1, runs);
  while (runs % count != 0) --count;
  return count;
}

uint64_t steps_in_run(const PolicyShape& shape, const ValueGraph& graph, const SearchLimits& limits) {
  if (limits.steps > 0 || (limits.stop != nullptr && limits.stop->deadline != Clock::time_point::max()))
    return limits.steps;
  const size_t nodes = 3 * graph.value_count() + graph.to_constraints().size();
  const size_t work = shape.is_network ? (graph.edge_count() + nodes * shape.width) * shape.width / 8
                                       : 4 * (graph.edge_count() + nodes);
  return std::max(kMinTurn, std::min(kMaxDefaultSteps, kDefaultWork / (work + 1)) / limits.runs);
}

void offer_improvements(const ValueGraph& graph, Incumbent& incumbent) {
  for (size_t run = 0; run < graph.runs(); ++run) {
    if (!incumbent.has_assignment() || graph.score(run).is_better_than(incumbent.score())) {
      incumbent.offer(graph.assignment(run));
    }
  }
}

}  // namespace

uint64_t search_with_policy(const Policy& policy, const Problem& problem, const SearchLimits& limits,
                            Incumbent& incumbent, const std::string& device) {
  if (!is_worth_a_walk(problem)) {
    incumbent.offer(Assignment(problem.variable_count()));
    return 0;
  }
  const size_t together =
      device != "cpu" && policy.shape().is_network ? runs_in_batch(problem, limits.runs) : 1;
  const uint64_t batches = limits.runs / together;
  const auto actor = policy.make_actor({.device = device});
  Walk walk(problem, together, policy.shape(), *actor);
  const uint64_t limit = steps_in_run(policy.shape(), walk.graph(), limits);
  const bool is_endless = limit == 0;
  const uint64_t turn =
      is_endless ? kMinTurn + kEdgesInTurn / (walk.graph().edge_count() + walk.graph().value_count()) : limit;

  Random random(limits.seed);
  std::vector<Walk::Position> waiting;
  uint64_t steps = 0;
  for (uint64_t number = 0; is_endless || number < batches; ++number) {
    if (number < batches) {
      walk.start_at_random(random);
      offer_improvements(walk.graph(), incumbent);
      if (is_endless) waiting.emplace_back();
    } else {
      walk.start_at(waiting[number % batches]);
    }
    for (uint64_t step = 0; step < turn; ++step) {
      if (incumbent.is_enough() || limits.is_stopped()) return steps;
      walk.step(random);
      steps += together;
      offer_improvements(walk.graph(), incumbent);
    }
    if (is_endless) waiting[number % batches] = walk.position();
  }
  return steps;
}

}  // namespace gander::csp
