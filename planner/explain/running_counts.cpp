#include "planner/explain/running_counts.hpp"

#include <algorithm>

#include "planner/training/feature_counter.hpp"

namespace gander::planner {
namespace {

using learning::Node;
using learning::Palette;

constexpr uint32_t kAbsent = Palette::kUnknown - 1;

}  // namespace

RunningCounts::RunningCounts(LiftedWorld& world, const FeatureOptions& options, Vocabulary& vocabulary,
                             bool may_grow, Budget& budget)
    : vocabulary_(vocabulary),
      may_grow_(may_grow),
      first_colour_column_(FeatureCounter::first_colour_column(options)),
      colours_(world, options, no_weights_),
      distances_(world, options.distances, budget),
      numbers_(options.wl.rounds + 1) {
  const learning::Refinement& refinement = colours_.refinement();
  for (uint32_t round = 0; round < numbers_.size(); ++round) {
    numbers_[round].resize(refinement.graph().id_bound(), kAbsent);
    refinement.graph().for_each_node(
        [&](Node node) { recolour(node, round, refinement.colour(node, round)); });
  }
  learn_meanings();
  for (uint32_t atom = 0; atom < world.atom_count(); ++atom) {
    if (world.holds(AtomId{atom})) count_distances({AtomId{atom}, true});
  }
}

void RunningCounts::append_row(learning::SparseRow& out, Budget& budget) {
  const std::span<const Flip> flips = colours_.catch_up(budget);
  for (const Flip flip : flips) count_distances(flip);
  for (uint32_t round = 0; round < numbers_.size() && !flips.empty(); ++round) {
    numbers_[round].resize(colours_.refinement().graph().id_bound(), kAbsent);
    for (const auto& change : colours_.refinement().changes(round))
      recolour(change.node, round, change.after);
  }
  learn_meanings();

  std::ranges::sort(new_columns_);
  merged_.resize(columns_.size() + new_columns_.size());
  std::ranges::merge(columns_, new_columns_, merged_.begin());
  columns_.clear();
  new_columns_.clear();
  for (const uint32_t column : merged_) {
    if (counts_[column] == 0 || (!columns_.empty() && columns_.back() == column)) continue;
    columns_.push_back(column);
    out.push_back({column, counts_[column]});
  }
  unknown_in_rows_ += unknown_now_;
  budget.spend(1 + merged_.size());
}

void RunningCounts::recolour(Node node, uint32_t round, learning::Colour after) {
  uint32_t& number = numbers_[round][node];
  const auto tally = [&](int32_t step) {
    if (number == Palette::kUnknown) {
      unknown_now_ += step;
    } else if (number != kAbsent) {
      count(first_colour_column_ + number, step);
    }
  };
  tally(-1);
  number = after == learning::kNoColour ? kAbsent : vocabulary_.palette.find(after);
  if (number == Palette::kUnknown && may_grow_) number = learn(node, round);
  tally(1);
}

// The earlier rounds are up to date, so the parts of the colour have their numbers.
uint32_t RunningCounts::learn(Node node, uint32_t round) {
  lacks_meanings_ |= round == 0;
  return vocabulary_.palette.add_colour_of(
      colours_.refinement(), node, round,
      [&](Node part, uint32_t earlier) { return numbers_[earlier][part]; });
}

void RunningCounts::learn_meanings() {
  if (std::exchange(lacks_meanings_, false)) colours_.ilg().add_meanings(vocabulary_.meanings);
}

void RunningCounts::count_distances(Flip flip) {
  distances_.for_each_measure(flip.atom(), [&](size_t place, ObjectId, int32_t steps) {
    const auto [column, value] = FeatureCounter::distance_entry(flip, place, steps);
    count(column, value);
  });
}

void RunningCounts::count(uint32_t column, int32_t step) {
  if (column >= counts_.size()) counts_.resize(column + column / 2 + 1);
  if (counts_[column] == 0) new_columns_.push_back(column);
  counts_[column] += step;
}

}  // namespace gander::planner
