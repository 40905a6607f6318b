#include "learning/csp/solve/solver.hpp"

#include <algorithm>
#include <stdexcept>

#include "learning/csp/problem/graph_problems.hpp"
#include "learning/graph/colouring.hpp"

namespace gander::csp {
namespace {

Answer answer_for(const Instance& instance, const Assignment& assignment, const Score& score) {
  Answer answer{assignment, score};
  if (score.hard_violated > 0) return answer;
  if (instance.goal == Goal::maxsat) answer.objective = score.cost;
  if (instance.goal == Goal::maxcut) answer.objective = cut_bound(instance.graph) - score.cost;
  if (instance.seeks_fewest_colours) answer.objective = learning::colour_count(assignment);
  return answer;
}

Answer find_fewest_colours(const Instance& instance, const Method& method, const SolveOptions& options) {
  const uint32_t fewest_possible = options.limits.is_stopped() ? 0 : greedy_clique_size(instance.graph);
  Assignment colouring = instance.first_colouring;
  Budget shared_work(default_work(instance.problem, true));
  SearchLimits limits = options.limits;
  limits.shared_work = &shared_work;
  for (uint64_t steps = 0;;) {
    Answer answer = answer_for(instance, colouring, score_of(instance.problem, colouring));
    if (!answer.objective) throw std::logic_error("a colouring is not proper");
    answer.steps = steps;
    if (options.on_improvement) options.on_improvement(answer);
    if (*answer.objective <= fewest_possible || options.limits.is_stopped()) return answer;
    const Problem harder = colouring_problem(instance.graph, *answer.objective - 1);
    Incumbent incumbent(harder);
    answer.steps = steps += method(harder, limits, incumbent);
    if (!incumbent.has_assignment() || incumbent.score().violated > 0) return answer;
    colouring = incumbent.assignment();
    learning::pack_colours(colouring, *answer.objective);
  }
}

int64_t enough_cost(const Instance& instance, std::optional<int64_t> target) {
  if (!target || *target < 0) return 0;
  return instance.goal == Goal::maxcut ? std::max<int64_t>(cut_bound(instance.graph) - *target, 0) : *target;
}

}  // namespace

Answer solve(const Instance& instance, const Method& method, const SolveOptions& options) {
  if (instance.seeks_fewest_colours) return find_fewest_colours(instance, method, options);
  Incumbent incumbent(instance.problem, enough_cost(instance, options.target),
                      [&](const Assignment& assignment, const Score& score) {
                        if (options.on_improvement)
                          options.on_improvement(answer_for(instance, assignment, score));
                      });
  const uint64_t steps = method(instance.problem, options.limits, incumbent);
  // The time may have run out before the first step.
  if (!incumbent.has_assignment()) incumbent.offer(Assignment(instance.problem.variable_count()));
  Answer answer = answer_for(instance, incumbent.assignment(), incumbent.score());
  answer.steps = steps;
  answer.is_refuted = incumbent.is_refuted();
  return answer;
}

}  // namespace gander::csp
