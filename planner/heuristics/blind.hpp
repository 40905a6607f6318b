#pragma once

#include "planner/heuristics/heuristic.hpp"

namespace gander::planner {

// Knows only that a state which is no goal needs one more action. It is admissible if no action costs less
// than `cheapest_action`; a true value above zero spares A* most of its last and largest layer.
class BlindHeuristic final : public Heuristic {
 public:
  explicit BlindHeuristic(World& world, Cost cheapest_action = 0)
      : Heuristic(world), world_(world), cheapest_action_(cheapest_action) {}

  Score evaluate(Budget& budget) override {
    budget.spend(1);
    return cheapest_action_ == 0 || world_.is_goal() ? 0 : cheapest_action_;
  }
  Score evaluate_after(std::span<const Flip> flips, Budget& budget) override {
    return cheapest_action_ == 0 ? 0 : Heuristic::evaluate_after(flips, budget);
  }

 private:
  World& world_;
  Cost cheapest_action_;
};

}  // namespace gander::planner
