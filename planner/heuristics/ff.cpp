#include "planner/heuristics/ff.hpp"

namespace gander::planner {

FfHeuristic::FfHeuristic(const GroundTask& task, World& world, std::span<const Cost> action_costs)
    : Heuristic(world),
      world_(world),
      relaxation_(task, action_costs),
      exploration_(relaxation_, Aggregation::sum),
      needed_in_(relaxation_.proposition_count()),
      used_in_(relaxation_.operator_count()),
      preferred_in_(task.action_count()) {}

Score FfHeuristic::evaluate(Budget& budget) {
  const uint64_t evaluation = ++evaluation_;
  subgoals_.clear();
  if (exploration_.explore(world_.truth(), budget) == kDeadEnd) return kDeadEnd;

  const auto need = [&](Proposition proposition) {
    if (needed_in_[proposition] != evaluation) subgoals_.push_back(proposition);
    needed_in_[proposition] = evaluation;
  };
  for (const Proposition goal : relaxation_.goal) need(goal);
  Score total = 0;
  for (size_t next = 0; next < subgoals_.size();) {
    const Proposition subgoal = subgoals_[next++];
    const Operator op = exploration_.supporter(subgoal);
    if (op == kNoOperator) continue;
    if (used_in_[op] != evaluation) total += relaxation_.costs[op];
    used_in_[op] = evaluation;
    bool works_at_once = relaxation_.is_fact(subgoal) && relaxation_.actions[op] != kNoAction;
    for (const Proposition precondition : relaxation_.preconditions[op]) {
      need(precondition);
      works_at_once &=
          exploration_.supporter(precondition) == kNoOperator || !relaxation_.is_fact(precondition);
    }
    if (works_at_once) preferred_in_[relaxation_.actions[op]] = evaluation;
  }
  budget.spend(2 * subgoals_.size());
  return total;
}

}  // namespace gander::planner
