#include "planner/heuristics/wl_heuristic.hpp"

#include <limits>

namespace gander::planner {
namespace {

constexpr Score kNotYet = std::numeric_limits<Score>::min();

learning::ColourWeights weights_by_colour(const HeuristicModel& model) {
  learning::ColourWeights weights;
  for (uint32_t number = 0; number < model.colour_weights.size(); ++number) {
    if (model.colour_weights[number] == 0) continue;
    weights.emplace(model.vocabulary.palette.colour(number), model.colour_weights[number]);
  }
  return weights;
}

}  // namespace

WlHeuristic::WlHeuristic(LiftedWorld& world, const HeuristicModel& model, Budget& budget)
    : Heuristic(world),
      typical_cost_(model.typical_cost),
      colour_weights_(weights_by_colour(model)),
      distance_weights_(model.distance_weights),
      colours_(world, model.features, colour_weights_),
      distances_(world, model.features.distances, budget) {
  budget.spend(3 * colours_.refinement().work());
  for (uint32_t atom = 0; atom < world.atom_count() && !distance_weights_.empty(); ++atom) {
    if (world.holds(AtomId{atom})) distance_score_ += distance_change({{Flip(AtomId{atom}, true)}});
  }
}

Score WlHeuristic::distance_change(std::span<const Flip> flips) {
  if (distance_weights_.empty()) return 0;
  Score change = 0;
  for (const Flip flip : flips) {
    if (flip.atom() >= atom_scores_.size()) atom_scores_.resize(2 * flip.atom() + 1, kNotYet);
    Score& score = atom_scores_[flip.atom()];
    if (score == kNotYet) {
      score = 0;
      distances_.for_each_measure(flip.atom(), [&](size_t place, ObjectId, int32_t steps) {
        const auto [per_step, no_route] = distance_weights_[place];
        score += steps == GoalDistances::kNoRoute ? no_route : steps * per_step;
      });
    }
    change += flip.becomes_true() ? score : -score;
  }
  return change;
}

Score WlHeuristic::evaluate(Budget& budget) {
  catch_up(budget);
  return colours_.refinement().score() + distance_score_;
}

Score WlHeuristic::evaluate_after(std::span<const Flip> flips, Budget& budget) {
  evaluate(budget);
  return colours_.probe(flips, budget) + distance_score_ + distance_change(flips);
}

}  // namespace gander::planner
