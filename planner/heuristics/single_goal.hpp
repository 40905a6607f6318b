#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "planner/heuristics/heuristic.hpp"
#include "planner/ilg/goal_distances.hpp"

namespace gander::planner {

// Guides a search to one goal, by the distances of that goal's objects. It charges for whatever the search
// disturbs on its way: other goals, and the objects of other goals.
class SingleGoalHeuristic final : public Heuristic {
 public:
  // Meeting the goal gains more than this, and nothing else does.
  static constexpr Score kGain = Score{1} << 32;

  SingleGoalHeuristic(LiftedWorld& world, std::span<const Place> places, Budget& budget);

  // Scores then count from the present state, which scores zero.
  void aim_at(uint32_t goal);

  Score evaluate(Budget& budget) override;
  Score evaluate_after(std::span<const Flip> flips, Budget& budget) override;
  bool is_incremental() const override { return true; }

 private:
  struct Stake {
    uint32_t aim = 0;  // The aim that the rest was worked out for.
    bool held_at_start = false;
    Score when_true = 0;
    Score when_changed = 0;
  };

  Score change(Flip flip);

  LiftedWorld& world_;
  std::vector<Place> places_;
  GoalDistances distances_;
  LiftedWorld::Journal journal_;
  uint32_t goal_ = 0;
  uint32_t aim_ = 0;
  Score score_ = 0;
  std::vector<Stake> stakes_;  // By atom.
  std::vector<Flip> missed_;
};

}  // namespace gander::planner
