#pragma once

#include <span>

#include "learning/linear/sparse.hpp"
#include "planner/heuristics/state_colours.hpp"
#include "planner/ilg/goal_distances.hpp"

namespace gander::planner {

// Counts the features of a world's states, and adds the colours that it meets to a vocabulary.
// Each place of the distances has two columns, for steps and for missing routes. The colours come after.
class FeatureCounter {
 public:
  FeatureCounter(LiftedWorld& world, const FeatureOptions& options, Vocabulary& vocabulary, Budget& budget);

  static uint32_t first_colour_column(const FeatureOptions& options) { return 2 * options.distances.size(); }

  // What a flip adds, given its atom's distance for one place.
  static learning::Entry distance_entry(Flip flip, size_t place, int32_t steps);

  learning::SparseRow counts(Budget& budget);
  // How the flips would change the counts.
  learning::SparseRow change(std::span<const Flip> flips, Budget& budget);

 private:
  void learn_colours(Budget& budget);
  void add_distances(Flip flip, learning::SparseRow& row) const;

  LiftedWorld& world_;
  Vocabulary& vocabulary_;
  uint32_t first_colour_column_;
  learning::ColourWeights no_weights_;
  StateColours colours_;
  GoalDistances distances_;
};

}  // namespace gander::planner
