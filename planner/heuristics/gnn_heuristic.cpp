#include "planner/heuristics/gnn_heuristic.hpp"

#include <algorithm>
#include <cmath>

namespace gander::planner {
namespace {

Score in_units(double steps) {
  constexpr double kMaxSteps = 1e12;
  return static_cast<Score>(std::min(kMaxSteps, std::max(-kMaxSteps, steps)) * kWeightUnit);
}

}  // namespace

GnnHeuristic::GnnHeuristic(LiftedWorld& world, const HeuristicModel& model, Budget& budget,
                           const std::string& device, size_t cache_bytes)
    : Heuristic(world),
      linear_(world, model, budget),
      cache_(*model.network, linear_.refinement(), device, cache_bytes),
      has_head_(model.network->shape().has_head) {
  budget.spend(cache_.take_work());
}

Score GnnHeuristic::evaluate(Budget& budget) {
  if (linear_.catch_up(budget)) {
    cache_.follow_commit();
    budget.spend(cache_.take_work());
  }
  return linear_.evaluate(budget) + in_units(cache_.score());
}

Score GnnHeuristic::evaluate_after(std::span<const Flip> flips, Budget& budget) {
  if (linear_.catch_up(budget)) cache_.follow_commit();
  const Score linear = linear_.evaluate_after(flips, budget);
  const Score score = linear + in_units(cache_.probed_score());
  budget.spend(cache_.take_work());
  return score;
}

std::unique_ptr<Heuristic> make_learned_heuristic(LiftedWorld& world, const HeuristicModel& model,
                                                  Budget& budget, const std::string& device) {
  if (model.network) return std::make_unique<GnnHeuristic>(world, model, budget, device);
  return std::make_unique<WlHeuristic>(world, model, budget);
}

}  // namespace gander::planner
