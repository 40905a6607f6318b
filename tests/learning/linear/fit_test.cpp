#include "learning/linear/fit.hpp"

#include <doctest/doctest.h>

#include <array>
#include <cmath>

#include "base/random.hpp"

namespace gander::learning {
namespace {

constexpr std::array<double, 6> kWeights{3, -2, 0, 1, 0, 5};

std::vector<SparseRow> random_rows(uint64_t seed, size_t count) {
  Random random(seed);
  std::vector<SparseRow> rows(count);
  for (SparseRow& row : rows) {
    for (int entry = 0; entry < 4; ++entry)
      row.push_back({random.below(kWeights.size()), random.between(-3, 3)});
    normalise(row);
  }
  return rows;
}

TEST_CASE("a normal row is sorted, with no repeat and no zero") {
  CHECK(difference({{4, 1}, {1, 2}, {4, 2}, {2, 5}}, {{2, 5}, {0, 1}}) == SparseRow{{0, -1}, {1, 2}, {4, 3}});
}

TEST_CASE("both regressions recover known weights") {
  const std::vector<SparseRow> rows = random_rows(1, 200);
  std::vector<double> targets;
  targets.reserve(rows.size());
  for (const SparseRow& row : rows) targets.push_back(dot(row, kWeights));
  const auto by_svr = fit_svr(rows, targets, kWeights.size() + 1, 10);
  const auto by_process = fit_gaussian_process(rows, targets, kWeights.size() + 1, 1e-6);
  for (size_t column = 0; column < kWeights.size(); ++column) {
    CHECK(std::abs(by_svr[column] - kWeights[column]) < 0.05);
    CHECK(std::abs(by_process[column] - kWeights[column]) < 1e-4);
  }
  CHECK(by_svr.back() == 0);
  CHECK(by_process.back() == 0);
}

TEST_CASE("noise shrinks the mean of a Gaussian process as the formula says") {
  const std::vector<SparseRow> rows{{{0, 1}}, {{0, 2}}};
  CHECK(fit_gaussian_process(rows, std::array{3.0, 6.0}, 1, 2.5)[0] == doctest::Approx(15 / (5 + 2.5)));
}

TEST_CASE("a ranking fit recovers a known order, whichever group holds the rows") {
  InequalityGroup group{.cost = 100};
  for (const SparseRow& row : random_rows(2, 600)) {
    if (dot(row, kWeights) > 0) group.inequalities.push_back({row});
  }
  const std::vector<double> penalties(kWeights.size(), 1);
  for (const Penalty penalty : {Penalty::l1, Penalty::l2}) {
    CHECK(fit_ranking(group, {}, penalties, penalty, 7) == fit_ranking(group, {}, penalties, penalty, 7));
    for (const auto& weights :
         {fit_ranking(group, {}, penalties, penalty, 0), fit_ranking({}, group, penalties, penalty, 0)}) {
      for (const SparseRow& unseen : random_rows(3, 100)) {
        if (std::abs(dot(unseen, kWeights)) > 1) CHECK(dot(unseen, weights) * dot(unseen, kWeights) > 0);
      }
    }
  }
}

TEST_CASE("a ranking fit heeds margins, costs, copies and penalties") {
  const auto fit = [](const InequalityGroup& first, const InequalityGroup& second, Penalty penalty) {
    return fit_ranking(first, second, std::array{1.0, 10.0}, penalty, 0);
  };
  const SparseRow up{{0, 1}};
  const SparseRow down{{0, -1}};
  for (const Penalty penalty : {Penalty::l1, Penalty::l2}) {
    CHECK(fit({{{up, 4}}, 1000}, {}, penalty)[0] == doctest::Approx(4).epsilon(0.05));
    CHECK(fit({{{up}}, 10}, {{{down}}, 1}, penalty)[0] > 0.5);
    CHECK(fit({{{up}}, 1}, {{{down}}, 10}, penalty)[0] < -0.5);
    CHECK(fit({{{up}}}, {{{down, 1, 10}}}, penalty)[0] < -0.5);
    const auto shared = fit({{{{{0, 1}, {1, 1}}}}, 10}, {}, penalty);
    CHECK(shared[0] > 10 * shared[1]);
  }
}

TEST_CASE("fits without rows or columns give zeros") {
  CHECK(fit_svr({}, {}, 2, 1) == std::vector<double>(2));
  CHECK(fit_gaussian_process({}, {}, 2, 1) == std::vector<double>(2));
  CHECK(fit_gaussian_process(std::vector<SparseRow>(1), std::array{1.0}, 0, 1).empty());
  for (const Penalty penalty : {Penalty::l1, Penalty::l2}) {
    CHECK(fit_ranking({}, {}, std::array{1.0, 1.0}, penalty, 0) == std::vector<double>(2));
    CHECK(fit_ranking({}, {}, {}, penalty, 0).empty());
  }
}

}  // namespace
}  // namespace gander::learning
