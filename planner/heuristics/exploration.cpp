#include "planner/heuristics/exploration.hpp"

#include <algorithm>
#include <bit>

namespace gander::planner {

Exploration::Exploration(const Relaxation& relaxation, Aggregation aggregation)
    : relaxation_(relaxation),
      aggregation_(aggregation),
      costs_(relaxation.proposition_count()),
      supporters_(relaxation.proposition_count()),
      is_goal_(relaxation.proposition_count()),
      true_propositions_(relaxation.facts.size() + 1),
      enabled_(relaxation.operator_count() + 1) {
  size_t most_preconditions = 1;
  for (Operator op = 0; op < relaxation.operator_count(); ++op) {
    most_preconditions = std::max(most_preconditions, relaxation.preconditions[op].size());
  }
  count_bits_ = static_cast<int>(std::bit_width(most_preconditions));
  largest_sum_ = std::min<Cost>((kDeadEnd >> count_bits_) / (most_preconditions + 1),
                                kDeadEnd / 4 / (relaxation.goal.size() + 1));
  for (Operator op = 0; op < relaxation.operator_count(); ++op) {
    const uint64_t cost = std::min(relaxation.costs[op], largest_sum_);
    initial_progress_.push_back(cost << count_bits_ | relaxation.preconditions[op].size());
  }
  for (const Proposition goal : relaxation.goal) is_goal_[goal] = 1;
  goal_count_ = std::ranges::count(is_goal_, 1);
}

Score Exploration::explore(Truth truth, Budget& budget) {
  return aggregation_ == Aggregation::sum ? run<Aggregation::sum>(truth, budget)
                                          : run<Aggregation::max>(truth, budget);
}

// The time goes into mispredicted branches, so the loops collect their hits without branching.
template <Aggregation Kind>
Score Exploration::run(Truth truth, Budget& budget) {
  progress_ = initial_progress_;
  std::ranges::fill(costs_, kDeadEnd);
  queue_.clear();

  // Local copies, which the stores below cannot alias.
  const int count_bits = count_bits_;
  const uint64_t count_mask = (uint64_t{1} << count_bits) - 1;
  const Cost largest_sum = largest_sum_;
  uint64_t* const progress = progress_.data();
  Cost* const costs = costs_.data();
  Operator* const enabled = enabled_.data();
  size_t enabled_count = 0;
  size_t missing_goals = goal_count_;
  size_t work = progress_.size() / 4 + costs_.size();

  const auto settle = [&](Proposition proposition, Cost cost) {
    missing_goals -= is_goal_[proposition];
    const uint64_t step = (Kind == Aggregation::sum ? static_cast<uint64_t>(cost) << count_bits : 0) - 1;
    const auto consumers = relaxation_.consumers[proposition];
    for (const Operator op : consumers) {
      enabled[enabled_count] = op;
      enabled_count += ((progress[op] += step) & count_mask) == 0;
    }
    work += 16 + consumers.size();
  };
  const auto fire_enabled = [&](Cost latest) {
    for (const Operator op : std::span(enabled, enabled_count)) {
      const Cost cost = Kind == Aggregation::sum ? std::min<Cost>(progress[op] >> count_bits, largest_sum)
                                                 : latest + relaxation_.costs[op];
      for (const Proposition effect : relaxation_.effects[op]) {
        if (cost >= costs[effect]) continue;
        costs[effect] = cost;
        supporters_[effect] = op;
        queue_.push(cost, effect);
      }
    }
    work += 4 * enabled_count;
    enabled_count = 0;
  };

  size_t true_count = 0;
  const Proposition always = relaxation_.always();
  for (Proposition proposition = 0; proposition < always; ++proposition) {
    true_propositions_[true_count] = proposition;
    true_count += holds_in(truth, relaxation_.facts[proposition]);
  }
  true_propositions_[true_count++] = always;
  for (const Proposition proposition : std::span(true_propositions_).first(true_count)) {
    costs[proposition] = 0;
    supporters_[proposition] = kNoOperator;
    settle(proposition, 0);
  }
  fire_enabled(0);
  while (missing_goals > 0 && !queue_.empty()) {
    const auto [cost, proposition] = queue_.pop();
    if (cost > costs[proposition]) continue;
    settle(proposition, cost);
    fire_enabled(cost);
  }
  budget.spend(work / 14);
  if (missing_goals > 0) return kDeadEnd;

  Score total = 0;
  for (const Proposition goal : relaxation_.goal) {
    total = Kind == Aggregation::sum ? total + costs[goal] : std::max(total, costs[goal]);
  }
  return total;
}

}  // namespace gander::planner
