#pragma once

#include <vector>

#include "learning/linear/sparse.hpp"
#include "planner/heuristics/state_colours.hpp"
#include "planner/ilg/goal_distances.hpp"

namespace gander::planner {

// The counts of `FeatureCounter` for one state after another. Each costs only what has changed since the one
// before, and the copying of its row.
class RunningCounts {
 public:
  // Colours that the vocabulary lacks are added to it if it `may_grow`, and are otherwise left out.
  RunningCounts(LiftedWorld& world, const FeatureOptions& options, Vocabulary& vocabulary, bool may_grow,
                Budget& budget);

  // Appends the counts of the world's present state, in order of their columns.
  void append_row(learning::SparseRow& out, Budget& budget);

  // How many colours of all the rows so far were left out.
  uint64_t unknown() const { return unknown_in_rows_; }

 private:
  void recolour(learning::Node node, uint32_t round, learning::Colour after);
  uint32_t learn(learning::Node node, uint32_t round);
  void learn_meanings();
  void count_distances(Flip flip);
  void count(uint32_t column, int32_t step);

  Vocabulary& vocabulary_;
  bool may_grow_;
  uint32_t first_colour_column_;
  learning::ColourWeights no_weights_;
  StateColours colours_;
  GoalDistances distances_;

  std::vector<std::vector<uint32_t>> numbers_;  // In the palette, by round and node.
  std::vector<int32_t> counts_;                 // By column.
  std::vector<uint32_t> columns_;               // Of the last row.
  std::vector<uint32_t> new_columns_;           // Those that have left zero since.
  std::vector<uint32_t> merged_;

  bool lacks_meanings_ = false;
  uint64_t unknown_now_ = 0;
  uint64_t unknown_in_rows_ = 0;
};

}  // namespace gander::planner
