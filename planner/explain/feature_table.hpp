#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "learning/linear/sparse.hpp"
#include "planner/model/model.hpp"
#include "planner/training/lesson.hpp"

namespace gander::planner {

// The feature counts of states: a row for each state, with the columns of `FeatureCounter`.
struct FeatureTable {
  struct Row {
    size_t end = 0;  // Of its entries.
    uint32_t task = 0;
    uint32_t step = 0;
    Cost cost_left = 0;  // Along the plan. It is 0 without one.
  };

  std::shared_ptr<const pddl::Domain> domain;
  FeatureOptions features;
  Vocabulary vocabulary;
  bool has_fixed_columns = false;

  std::vector<std::string> tasks;
  std::vector<Row> rows;
  learning::SparseRow entries;   // Of one row after another.
  uint64_t unknown_colours = 0;  // The counts that fixed columns had no place for.

  size_t columns() const;

  // Adds the initial state, and the state after each step of the plan if there is one. It ends early if it is
  // stopped.
  void add(const Lesson& lesson, const StopSignal& stop);
};

// A line for each row: the cost left, then `column:count` with columns from 1.
std::string format_libsvm(const FeatureTable& table);

// A line for each column: its round, a colon and its name.
std::string format_names(const FeatureTable& table);

// A model file that has the table's columns and no weights.
std::string format_columns(const FeatureTable& table);

}  // namespace gander::planner
