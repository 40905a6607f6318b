#include "planner/heuristics/lmcut.hpp"

#include <algorithm>
#include <utility>

#include "planner/ground/facts.hpp"

namespace gander::planner {
namespace {

constexpr Proposition kUnreached = UINT32_MAX;

}  // namespace

LmCutHeuristic::LmCutHeuristic(const GroundTask& task, World& world)
    : Heuristic(world),
      world_(world),
      relaxation_(task, task.costs),
      hits_(relaxation_.operator_count() + 1) {
  for (Operator op = 0; op < relaxation_.operator_count(); ++op) {
    const auto missing = static_cast<uint32_t>(relaxation_.preconditions[op].size());
    initial_operators_.push_back({relaxation_.costs[op], missing, kUnreached});
  }
}

Score LmCutHeuristic::evaluate(Budget& budget) {
  if (relaxation_.goal.empty()) return 0;
  explore();
  Score total = 0;
  while (true) {
    budget.spend(std::exchange(work_, 0) / 4);
    const Proposition goal = hardest_of(relaxation_.goal);
    if (costs_[goal] == kDeadEnd) return kDeadEnd;
    if (costs_[goal] == 0) return total;
    if (budget.exhausted()) return total + costs_[goal];
    mark_goal_zone(goal);
    find_cut();
    Cost cheapest = kDeadEnd;
    for (const Operator op : cut_) cheapest = std::min(cheapest, operators_[op].cost);
    for (const Operator op : cut_) operators_[op].cost -= cheapest;
    total += cheapest;
    explore_again();
  }
}

// Unlike an Exploration, this goes on past the goal: a cut must hold every operator that could matter.
void LmCutHeuristic::explore() {
  operators_ = initial_operators_;
  costs_.assign(relaxation_.proposition_count(), kDeadEnd);
  true_propositions_.assign(1, relaxation_.always());
  for (Proposition proposition = 0; relaxation_.is_fact(proposition); ++proposition) {
    if (holds_in(world_.truth(), relaxation_.facts[proposition])) true_propositions_.push_back(proposition);
  }
  for (const Proposition proposition : true_propositions_) {
    costs_[proposition] = 0;
    queue_.push(0, proposition);
  }
  work_ += operators_.size() / 2 + costs_.size();
  while (!queue_.empty()) {
    const auto [cost, proposition] = queue_.pop();
    if (cost > costs_[proposition]) continue;
    work_ += 4 + relaxation_.consumers[proposition].size();
    for (const Operator op : relaxation_.consumers[proposition]) {
      if (--operators_[op].missing > 0) continue;
      operators_[op].hardest = proposition;
      relax_effects(op);
    }
  }
}

// Passes on the savings of the operators in the cut.
void LmCutHeuristic::explore_again() {
  const auto update = [&](Operator op) {
    operators_[op].hardest = hardest_of(relaxation_.preconditions[op]);
    relax_effects(op);
  };
  std::ranges::for_each(cut_, update);
  while (!queue_.empty()) {
    const auto [cost, proposition] = queue_.pop();
    if (cost > costs_[proposition]) continue;
    work_ += 4 + relaxation_.consumers[proposition].size();
    for (const Operator op : relaxation_.consumers[proposition]) {
      if (operators_[op].hardest == proposition) update(op);
    }
  }
}

void LmCutHeuristic::relax_effects(Operator op) {
  const Cost cost = costs_[operators_[op].hardest] + operators_[op].cost;
  for (const Proposition effect : relaxation_.effects[op]) {
    if (cost >= costs_[effect]) continue;
    costs_[effect] = cost;
    queue_.push(cost, effect);
  }
  work_ += 3;
}

Proposition LmCutHeuristic::hardest_of(std::span<const Proposition> propositions) const {
  Proposition hardest = propositions[0];
  for (const Proposition proposition : propositions) {
    if (costs_[proposition] >= costs_[hardest]) hardest = proposition;
  }
  return hardest;
}

// The goal zone is all that leads to the goal for free.
void LmCutHeuristic::mark_goal_zone(Proposition goal) {
  zones_.assign(costs_.size(), Zone::unknown);
  zones_[goal] = Zone::goal;
  stack_.assign(1, goal);
  while (!stack_.empty()) {
    const auto achievers = relaxation_.achievers[stack_.back()];
    stack_.pop_back();
    work_ += 4 + achievers.size();
    for (const Operator op : achievers) {
      const auto [cost, missing, hardest] = operators_[op];
      if (cost > 0 || missing > 0 || zones_[hardest] == Zone::goal) continue;
      zones_[hardest] = Zone::goal;
      stack_.push_back(hardest);
    }
  }
}

// The cut is the operators that enter the goal zone from what can be reached without it.
void LmCutHeuristic::find_cut() {
  cut_.clear();
  stack_ = true_propositions_;
  for (const Proposition proposition : stack_) zones_[proposition] = Zone::start;
  for (size_t next = 0; next < stack_.size(); ++next) {
    const Proposition proposition = stack_[next];
    size_t hit_count = 0;
    for (const Operator op : relaxation_.consumers[proposition]) {
      hits_[hit_count] = op;
      hit_count += operators_[op].hardest == proposition;
    }
    work_ += 4 + relaxation_.consumers[proposition].size() / 2 + 2 * hit_count;
    for (const Operator op : std::span(hits_).first(hit_count)) {
      const auto effects = relaxation_.effects[op];
      if (std::ranges::any_of(effects, [&](Proposition effect) { return zones_[effect] == Zone::goal; })) {
        cut_.push_back(op);
        continue;
      }
      for (const Proposition effect : effects) {
        if (zones_[effect] == Zone::unknown) stack_.push_back(effect);
        zones_[effect] = Zone::start;
      }
    }
  }
}

}  // namespace gander::planner
