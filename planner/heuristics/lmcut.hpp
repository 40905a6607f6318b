#pragma once

#include <cstdint>
#include <vector>

#include "planner/heuristics/cost_queue.hpp"
#include "planner/heuristics/heuristic.hpp"
#include "planner/heuristics/relaxation.hpp"

namespace gander::planner {

// The landmark-cut heuristic (Helmert and Domshlak). It is admissible on every task, since the relaxation
// charges an action once for all of its conditional effects. When the budget runs out, it returns the cost of
// the cuts that it has found, which is a lower bound too.
class LmCutHeuristic final : public Heuristic {
 public:
  LmCutHeuristic(const GroundTask& task, World& world);

  Score evaluate(Budget& budget) override;
  Score unit() const override { return relaxation_.typical_cost; }

 private:
  enum class Zone : uint8_t { unknown, start, goal };

  struct OperatorState {
    Cost cost;            // What the cuts have left.
    uint32_t missing;     // Preconditions that are not reached.
    Proposition hardest;  // The precondition with the highest cost, once all are reached.
  };

  void explore();
  void explore_again();
  void relax_effects(Operator op);
  Proposition hardest_of(std::span<const Proposition> propositions) const;
  void mark_goal_zone(Proposition goal);
  void find_cut();

  World& world_;
  Relaxation relaxation_;
  std::vector<OperatorState> initial_operators_;
  std::vector<OperatorState> operators_;
  std::vector<Cost> costs_;  // By proposition: the max heuristic under the costs that are left.
  std::vector<Zone> zones_;
  std::vector<Proposition> true_propositions_;
  std::vector<Proposition> stack_;
  std::vector<Operator> cut_;
  std::vector<Operator> hits_;
  CostQueue queue_;
  uint64_t work_ = 0;
};

}  // namespace gander::planner
