#pragma once

#include "planner/heuristics/heuristic.hpp"
#include "planner/state/lifted_world.hpp"

namespace gander::planner {

// The number of unmet goal literals.
class GoalCountHeuristic final : public Heuristic {
 public:
  explicit GoalCountHeuristic(LiftedWorld& world) : Heuristic(world), world_(world) {}

  Score evaluate(Budget& /*budget*/) override { return world_.unmet_goals(); }

  Score evaluate_after(std::span<const Flip> flips, Budget& budget) override {
    budget.spend(1);
    Score score = world_.unmet_goals();
    for (const Flip flip : flips) score += world_.goal().unmet_change(flip);
    return score;
  }

  bool is_incremental() const override { return true; }

 private:
  const LiftedWorld& world_;
};

}  // namespace gander::planner
