#include "planner/heuristics/exploration.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace gander::planner {
namespace {

// Effects are copied this many at a time, past their end if need be, so that most operators take one copy.
constexpr size_t kChunk = 4;

}  // namespace

Exploration::Exploration(const Relaxation& relaxation, Aggregation aggregation)
    : relaxation_(relaxation),
      aggregation_(aggregation),
      costs_(relaxation.proposition_count()),
      supporters_(relaxation.proposition_count()),
      is_goal_(relaxation.proposition_count()),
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
    for (const Proposition effect : relaxation.effects[op]) effects_.push_back({effect, op});
    first_effects_.push_back(effects_.size());
  }
  effects_.resize(effects_.size() + kChunk);
  offers_.resize(effects_.size());
  for (const Proposition goal : relaxation.goal) is_goal_[goal] = 1;
  goal_count_ = std::ranges::count(is_goal_, 1);
}

Score Exploration::explore(Truth truth, Budget& budget) {
  start(truth);
  for (Cost cost = 0;; cost = queue_.pop_batch(batch_)) {
    const size_t enabled_count = settle_batch(cost);
    if (missing_goals_ == 0) break;
    accept_offers(make_offers(enabled_count, cost));
    if (queue_.empty()) break;
  }
  budget.spend(work_ / 20);
  if (missing_goals_ > 0) return kDeadEnd;

  Score total = 0;
  for (const Proposition goal : relaxation_.goal) {
    total = aggregation_ == Aggregation::sum ? total + costs_[goal] : std::max(total, costs_[goal]);
  }
  return total;
}

void Exploration::start(Truth truth) {
  progress_ = initial_progress_;
  std::ranges::fill(costs_, kDeadEnd);
  queue_.clear();
  missing_goals_ = goal_count_;
  work_ = progress_.size() / 4 + 2 * costs_.size();

  const Proposition always = relaxation_.always();
  batch_.resize(always + 1);
  size_t count = 0;
  for (Proposition proposition = 0; proposition < always; ++proposition) {
    batch_[count] = proposition;
    count += holds_in(truth, relaxation_.facts[proposition]);
  }
  batch_[count] = always;
  batch_.resize(count + 1);
  for (const Proposition proposition : batch_) {
    costs_[proposition] = 0;
    supporters_[proposition] = kNoOperator;
  }
}

// Tells the consumers of the batch its cost, and returns how many of them that enables.
size_t Exploration::settle_batch(Cost cost) {
  size_t count = 0;
  for (const Proposition proposition : batch_) {
    batch_[count] = proposition;
    count += costs_[proposition] == cost;
  }
  const uint64_t count_mask = (uint64_t{1} << count_bits_) - 1;
  const uint64_t step =
      (aggregation_ == Aggregation::sum ? static_cast<uint64_t>(cost) << count_bits_ : 0) - 1;
  uint64_t* const progress = progress_.data();
  Operator* const enabled = enabled_.data();
  size_t enabled_count = 0;
  for (const Proposition proposition : std::span(batch_).first(count)) {
    missing_goals_ -= is_goal_[proposition];
    const auto consumers = relaxation_.consumers[proposition];
    work_ += 16 + consumers.size();
    for (const Operator op : consumers) {
      enabled[enabled_count] = op;
      enabled_count += ((progress[op] += step) & count_mask) == 0;
    }
  }
  return enabled_count;
}

// Lists the effects of the enabled operators, and returns their number. An operator's progress becomes its
// cost.
size_t Exploration::make_offers(size_t enabled_count, Cost latest) {
  const bool sums = aggregation_ == Aggregation::sum;
  const int count_bits = count_bits_;
  const uint64_t largest_sum = largest_sum_;
  const Offer* const effects = effects_.data();
  Offer* const offers = offers_.data();
  size_t count = 0;
  for (const Operator op : std::span(enabled_).first(enabled_count)) {
    progress_[op] =
        sums ? std::min(progress_[op] >> count_bits, largest_sum) : latest + relaxation_.costs[op];
    const uint32_t first = first_effects_[op];
    const uint32_t size = first_effects_[op + 1] - first;
    for (size_t done = 0; done < size; done += kChunk) {
      std::memcpy(offers + count + done, effects + first + done, kChunk * sizeof(Offer));
    }
    count += size;
  }
  work_ += 2 * enabled_count + 2 * count;
  return count;
}

void Exploration::accept_offers(size_t offer_count) {
  const uint64_t* const progress = progress_.data();
  Cost* const costs = costs_.data();
  for (const auto [effect, op] : std::span(offers_).first(offer_count)) {
    const auto cost = static_cast<Cost>(progress[op]);
    if (cost >= costs[effect]) continue;
    costs[effect] = cost;
    supporters_[effect] = op;
    queue_.push(cost, effect);
  }
}

}  // namespace gander::planner
