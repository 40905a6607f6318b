#pragma once

#include <optional>

#include "planner/state/lifted_world.hpp"

namespace gander::planner {

struct PricedPlan {
  pddl::Plan steps;
  Cost cost = 0;

  // Of two plans with one cost, the shorter is the better.
  bool beats(const PricedPlan& other) const {
    return std::pair(cost, steps.size()) < std::pair(other.cost, other.steps.size());
  }
};

// A quarter of the search's work, and enough to go over the plan a number of times.
inline uint64_t shortening_work(uint64_t search_work, size_t plan_length) {
  return search_work / 4 + 1000 * plan_length + Budget::kPerSecond / 1000;
}

// These take a valid plan from the world's present state, return one that is no worse, and leave the world
// where it was.

// Drops each step in turn, with the later steps that then fail and cannot be mended, if the goal is still
// met.
PricedPlan drop_needless_steps(LiftedWorld& world, const pddl::Plan& plan, Budget& budget);

// Finds the cheapest path among the states around the plan, as many as the budget reaches (Nakhost and
// Müller). Sets `is_optimal` if those were all the states that there are.
PricedPlan cut_corners(LiftedWorld& world, const pddl::Plan& plan, Budget& budget, bool& is_optimal);

// Both in turn, with ever larger neighbourhoods, until the budget is spent or the plan is optimal.
PricedPlan shorten(LiftedWorld& world, const pddl::Plan& plan, Budget& budget);

}  // namespace gander::planner
