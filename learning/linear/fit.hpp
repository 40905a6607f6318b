#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "learning/linear/sparse.hpp"

// Fits linear models without a bias. Each function returns one weight for each column.
namespace gander::learning {

// Asks that the row's dot product with the weights be at least `margin`, which is positive.
struct Inequality {
  SparseRow row;
  double margin = 1;
  uint32_t copies = 1;
};

// Each group has its own cost for the squared shortfall of an inequality, as a share of that one's margin.
struct InequalityGroup {
  std::vector<Inequality> inequalities;
  double cost = 1;
};

enum class Penalty { l1, l2 };

// A rank SVM. A weight is penalised in proportion to its column's entry in `column_penalties`.
std::vector<double> fit_ranking(const InequalityGroup& first, const InequalityGroup& second,
                                std::span<const double> column_penalties, Penalty penalty, uint64_t seed);

// Support vector regression with a squared loss.
std::vector<double> fit_svr(std::span<const SparseRow> rows, std::span<const double> targets, size_t columns,
                            double cost);

// The posterior mean of a Gaussian process with a dot-product kernel and this variance of noise.
std::vector<double> fit_gaussian_process(std::span<const SparseRow> rows, std::span<const double> targets,
                                         size_t columns, double noise);

}  // namespace gander::learning
