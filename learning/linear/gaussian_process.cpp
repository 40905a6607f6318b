#include <Eigen/IterativeLinearSolvers>
#include <Eigen/SparseCore>

#include <cmath>

#include "learning/linear/fit.hpp"

namespace gander::learning {

// With a dot-product kernel, the posterior mean is the ridge solution. Solving for it as a sparse
// least-squares problem avoids the kernel matrix, which grows with the square of the rows.
std::vector<double> fit_gaussian_process(std::span<const SparseRow> rows, std::span<const double> targets,
                                         size_t columns, double noise) {
  const auto row_count = static_cast<int>(rows.size());
  const auto column_count = static_cast<int>(columns);
  std::vector<Eigen::Triplet<double>> entries;
  Eigen::VectorXd wanted = Eigen::VectorXd::Zero(row_count + column_count);
  for (int row = 0; row < row_count; ++row) {
    for (const Entry entry : rows[row]) entries.emplace_back(row, entry.column, entry.value);
    wanted[row] = targets[row];
  }
  for (int column = 0; column < column_count; ++column) {
    entries.emplace_back(row_count + column, column, std::sqrt(noise));
  }
  Eigen::SparseMatrix<double> design(row_count + column_count, column_count);
  design.setFromTriplets(entries.begin(), entries.end());
  Eigen::LeastSquaresConjugateGradient<Eigen::SparseMatrix<double>> solver(design);
  solver.setTolerance(1e-9).setMaxIterations(3000);
  const Eigen::VectorXd weights = solver.solve(wanted);
  return {weights.begin(), weights.end()};
}

}  // namespace gander::learning
