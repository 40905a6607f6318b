#pragma once

#include <vector>

#include "planner/heuristics/heuristic.hpp"
#include "planner/heuristics/state_colours.hpp"
#include "planner/ilg/goal_distances.hpp"

namespace gander::planner {

// Scores states by a learned linear model. A successor costs only the neighbourhood that it recolours.
class WlHeuristic final : public Heuristic {
 public:
  WlHeuristic(LiftedWorld& world, const HeuristicModel& model, Budget& budget);

  Score evaluate(Budget& budget) override;
  Score evaluate_after(std::span<const Flip> flips, Budget& budget) override;
  bool is_incremental() const override { return true; }
  Score unit() const override { return kWeightUnit; }
  Score price(Cost cost) const override { return cost == 1 ? unit_price_ : price_of(cost); }

  // Returns whether the state had changed, which the refinement then shows as its last commit.
  bool catch_up(Budget& budget) {
    const std::span<const Flip> missed = colours_.catch_up(budget);
    if (!missed.empty()) distance_score_ += distance_change(missed);
    return !missed.empty();
  }
  const learning::Refinement& refinement() const { return colours_.refinement(); }

 private:
  Score price_of(Cost cost) const { return static_cast<Score>(kWeightUnit * steps_for(cost, typical_cost_)); }
  Score distance_change(std::span<const Flip> flips);

  double typical_cost_;
  Score unit_price_ = price_of(1);
  learning::ColourWeights colour_weights_;
  std::vector<HeuristicModel::DistanceWeights> distance_weights_;
  StateColours colours_;
  GoalDistances distances_;
  std::vector<Score> atom_scores_;  // What each atom's distances add, worked out when it first flips.
  Score distance_score_ = 0;
};

}  // namespace gander::planner
