#pragma once

#include <map>
#include <span>
#include <vector>

#include "learning/linear/sparse.hpp"
#include "planner/model/model.hpp"
#include "planner/training/lesson.hpp"

namespace gander::planner {

// What plans say about one choice of features. The columns are those of `FeatureCounter`.
struct Examples {
  // Equal rows are merged.
  struct Tally {
    size_t count = 0;
    double steps = 0;  // Summed over the count. See `steps_for`.
  };
  using Rows = std::map<learning::SparseRow, Tally>;

  FeatureOptions features;
  Vocabulary vocabulary;
  double typical_cost = 1;

  // For ranking: changes of the features.
  Rows taken;                     // By the steps of plans.
  Rows passed_up;                 // By the other actions that applied.
  Rows regrets;                   // The difference between one that was passed up and the one that was taken.
  Rows blunders;                  // By steps into dead ends.
  std::vector<bool> is_on_plans;  // By column.

  // For regression: the features of the states on plans, and how many typical steps were left.
  std::vector<learning::SparseRow> states;
  std::vector<double> steps_left;

  size_t columns() const;
};

// These go through the lessons in order until the budget is spent.
Examples ranking_examples(const FeatureOptions& features, std::span<const Lesson> lessons,
                          std::span<const Blunder> blunders, uint64_t seed, Budget& budget);
Examples regression_examples(const FeatureOptions& features, std::span<const Lesson> lessons, Budget& budget);

}  // namespace gander::planner
