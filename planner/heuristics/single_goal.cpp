#include "planner/heuristics/single_goal.hpp"

namespace gander::planner {
namespace {

// In actions.
constexpr Score kPerStep = 6;
constexpr Score kDisturbance = 10;
constexpr Score kNoRoute = 4 * SingleGoalHeuristic::kGain;

}  // namespace

SingleGoalHeuristic::SingleGoalHeuristic(LiftedWorld& world, std::span<const Place> places, Budget& budget)
    : Heuristic(world),
      world_(world),
      places_(places.begin(), places.end()),
      distances_(world, places, budget),
      journal_(world) {}

void SingleGoalHeuristic::aim_at(uint32_t goal) {
  goal_ = goal;
  ++aim_;
  score_ = 0;
  journal_.drain(missed_);
}

// The first flip of an atom that this sees under an aim is always away from its value at the start.
Score SingleGoalHeuristic::change(Flip flip) {
  if (flip.atom() >= stakes_.size()) stakes_.resize(world_.atom_count());
  Stake& stake = stakes_[flip.atom()];
  if (stake.aim != aim_) {
    stake = {aim_, !flip.becomes_true()};
    const Flip wanted = world_.goal().literals()[goal_];
    const Tuple objects = world_.atoms().arguments(wanted.atom());
    distances_.for_each_measure(flip.atom(), [&](size_t number, ObjectId object, int32_t steps) {
      const Place place = places_[number];
      if (steps == GoalDistances::kNoRoute) {
        stake.when_true += kNoRoute;
      } else if (place.predicate == world_.atoms().predicate(wanted.atom()) &&
                 objects[place.position] == object) {
        stake.when_true += kPerStep * steps;
      } else {
        stake.when_changed = kDisturbance;
      }
    });
    if (flip.atom() == wanted.atom()) {
      stake.when_true += wanted.becomes_true() ? -2 * kGain : 2 * kGain;
    } else if (world_.goal().unmet_change(flip) > 0) {
      stake.when_changed += kDisturbance;
    }
  }
  return (flip.becomes_true() ? stake.when_true : -stake.when_true) +
         (flip.becomes_true() == stake.held_at_start ? -stake.when_changed : stake.when_changed);
}

Score SingleGoalHeuristic::evaluate(Budget& /*budget*/) {
  if (journal_.empty()) return score_;
  journal_.drain(missed_);
  for (const Flip flip : missed_) score_ += change(flip);
  return score_;
}

Score SingleGoalHeuristic::evaluate_after(std::span<const Flip> flips, Budget& budget) {
  budget.spend(flips.size());
  Score score = evaluate(budget);
  for (const Flip flip : flips) score += change(flip);
  return score;
}

}  // namespace gander::planner
