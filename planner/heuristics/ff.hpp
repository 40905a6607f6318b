#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "planner/heuristics/exploration.hpp"
#include "planner/heuristics/heuristic.hpp"
#include "planner/heuristics/relaxation.hpp"

namespace gander::planner {

// The cost of a relaxed plan (Hoffmann and Nebel) made of the additive heuristic's supporters (Keyder and
// Geffner). It prefers the actions of that plan that achieve something at once.
class FfHeuristic final : public Heuristic {
 public:
  FfHeuristic(const GroundTask& task, World& world, std::span<const Cost> action_costs);

  Score evaluate(Budget& budget) override;
  bool prefers(ActionCode action) const override { return preferred_in_[action[0]] == evaluation_; }
  Score unit() const override { return relaxation_.typical_cost; }

  const Relaxation& relaxation() const { return relaxation_; }

  // The goals of the last relaxed plan and all that its operators need.
  std::span<const Proposition> subgoals() const { return subgoals_; }

 private:
  World& world_;
  Relaxation relaxation_;
  Exploration exploration_;
  std::vector<Proposition> subgoals_;

  // Marks are the numbers of evaluations, so they need no clearing.
  uint64_t evaluation_ = 1;
  std::vector<uint64_t> needed_in_;     // By proposition.
  std::vector<uint64_t> used_in_;       // By operator.
  std::vector<uint64_t> preferred_in_;  // By action.
};

}  // namespace gander::planner
