#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace gander::ramsey {

inline constexpr double kSignificance = 0.05;

struct Interval {
  double low;
  double high;
};

// The exact (Clopper-Pearson) 95% interval of a rate.
Interval confidence_interval(uint64_t successes, uint64_t attempts);

using Samples = std::vector<std::vector<double>>;

// One-way analysis of variance: do the samples' means differ at all? F and p are NaN if no sample varies.
struct Anova {
  double f;
  double p;
  size_t between;  // Degrees of freedom.
  size_t within;
};
Anova analyse_variance(const Samples& samples);

// Welch's t-test, with Bonferroni's correction for the number of pairs. Where neither sample varies, t is 0
// or infinite, and p comes from a permutation test.
struct Comparison {
  size_t higher;  // The sample of the higher mean.
  size_t lower;
  double t;
  double p;            // That the means differ.
  double one_sided_p;  // That the higher one is higher.

  bool is_significant() const { return p < kSignificance; }
};
std::vector<Comparison> compare_pairs(const Samples& samples);

}  // namespace gander::ramsey
