#include <linear.h>

#include <array>
#include <cstdlib>
#include <mutex>

#include "learning/linear/fit.hpp"

namespace gander::learning {
namespace {

class Problem {
 public:
  explicit Problem(size_t columns) : columns_(columns) {}

  template <class Scale>
  void add(const SparseRow& row, double target, uint32_t copies, const Scale& scale) {
    starts_.insert(starts_.end(), copies, nodes_.size());
    targets_.insert(targets_.end(), copies, target);
    for (const Entry entry : row) {
      nodes_.push_back({static_cast<int>(entry.column) + 1, entry.value * scale(entry.column)});
    }
    nodes_.push_back({-1, 0});
  }

  // The weights for the first row's class.
  std::vector<double> solve(const parameter& settings) {
    if (starts_.empty() || columns_ == 0) return std::vector<double>(columns_);
    static std::once_flag silenced;
    std::call_once(silenced, [] { set_print_string_function([](const char*) {}); });
    std::vector<feature_node*> rows;
    rows.reserve(starts_.size());
    for (const size_t start : starts_) rows.push_back(&nodes_[start]);
    const problem data{static_cast<int>(rows.size()), static_cast<int>(columns_), targets_.data(),
                       rows.data(), -1};
    model* fitted = train(&data, &settings);
    std::vector<double> weights(fitted->w, fitted->w + columns_);
    free_and_destroy_model(&fitted);
    return weights;
  }

 private:
  size_t columns_;
  std::vector<feature_node> nodes_;
  std::vector<size_t> starts_;
  std::vector<double> targets_;
};

}  // namespace

// LIBLINEAR has one margin, one penalty and one cost for each class. So rows are divided by their margins,
// columns by their penalties, and the second group is negated to make it the other class.
std::vector<double> fit_ranking(const InequalityGroup& first, const InequalityGroup& second,
                                std::span<const double> column_penalties, Penalty penalty, uint64_t seed) {
  Problem problem(column_penalties.size());
  for (const auto& [group, sign] : {std::pair(&first, 1.0), std::pair(&second, -1.0)}) {
    const double label = sign;
    problem.add({}, label, 1, [](uint32_t) { return 0.0; });  // Both classes exist, in this order.
    for (const Inequality& inequality : group->inequalities) {
      problem.add(inequality.row, label, inequality.copies,
                  [&](uint32_t column) { return label / (inequality.margin * column_penalties[column]); });
    }
  }
  std::array labels{1, -1};
  std::array costs{first.cost, second.cost};
  parameter settings{};
  settings.solver_type = penalty == Penalty::l1 ? L1R_L2LOSS_SVC : L2R_L2LOSS_SVC;
  settings.eps = penalty == Penalty::l1 ? 3e-3 : 1e-3;
  settings.C = 1;
  settings.nr_weight = labels.size();
  settings.weight_label = labels.data();
  settings.weight = costs.data();

  // The L1 solver draws from the global generator, so seeded fits take turns.
  static std::mutex generator_mutex;
  std::unique_lock lock(generator_mutex, std::defer_lock);
  if (penalty == Penalty::l1) {
    lock.lock();
    std::srand(static_cast<unsigned>(seed));
  }
  std::vector<double> weights = problem.solve(settings);
  for (size_t column = 0; column < weights.size(); ++column) weights[column] /= column_penalties[column];
  return weights;
}

std::vector<double> fit_svr(std::span<const SparseRow> rows, std::span<const double> targets, size_t columns,
                            double cost) {
  Problem problem(columns);
  for (size_t row = 0; row < rows.size(); ++row)
    problem.add(rows[row], targets[row], 1, [](uint32_t) { return 1.0; });
  parameter settings{};
  settings.solver_type = L2R_L2LOSS_SVR;
  settings.eps = 1e-5;
  settings.C = cost;
  settings.p = 0.1;
  return problem.solve(settings);
}

}  // namespace gander::learning
