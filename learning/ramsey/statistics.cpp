#include "learning/ramsey/statistics.hpp"

#include <boost/math/special_functions/beta.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

// The binomial, F and t distributions are all incomplete beta functions. Using only that one keeps this file
// quick to compile.
namespace gander::ramsey {
namespace {

// Below this, a sum of squares is rounding.
constexpr double kNoSpread = 1e-24;

using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

double incomplete_beta(double a, double b, double x) {
  return boost::math::ibeta(a, b, x, InDoubles());
}

double beta_quantile(double a, double b, double probability) {
  const auto excess = [&](double x) { return incomplete_beta(a, b, x) - probability; };
  return boost::math::tools::bisect(excess, 0.0, 1.0, boost::math::tools::eps_tolerance<double>(40)).first;
}

double f_tail(double f, double between, double within) {
  return incomplete_beta(within / 2, between / 2, within / (within + between * f));
}

struct Moments {
  explicit Moments(const std::vector<double>& sample)
      : count(static_cast<double>(sample.size())), mean(std::reduce(sample.begin(), sample.end()) / count) {
    for (const double value : sample) squares += (value - mean) * (value - mean);
  }
  double variance_of_mean() const { return squares / (count - 1) / count; }

  double count;
  double mean;
  double squares = 0;
};

// The statistic and its two-sided p-value.
std::pair<double, double> test_means(const Moments& one, const Moments& other) {
  const double difference = std::abs(one.mean - other.mean);
  if (std::min(one.count, other.count) < 2 || one.squares + other.squares < kNoSpread) {
    if (difference * difference < kNoSpread) return {0, 1};
    // Of all ways to deal the values into two such samples, two part them this well.
    double ways = 1;
    for (int dealt = 1; dealt <= one.count; ++dealt) ways *= (other.count + dealt) / dealt;
    return {INFINITY, 2 / ways};
  }
  const double variance = one.variance_of_mean() + other.variance_of_mean();
  const double freedom = variance * variance /
                         (std::pow(one.variance_of_mean(), 2) / (one.count - 1) +
                          std::pow(other.variance_of_mean(), 2) / (other.count - 1));
  const double t = difference / std::sqrt(variance);
  return {t, f_tail(t * t, 1, freedom)};
}

}  // namespace

Interval confidence_interval(uint64_t successes, uint64_t attempts) {
  const auto hits = static_cast<double>(successes);
  const auto misses = static_cast<double>(attempts - successes);
  return {hits == 0 ? 0 : beta_quantile(hits, misses + 1, kSignificance / 2),
          misses == 0 ? 1 : beta_quantile(hits + 1, misses, 1 - kSignificance / 2)};
}

Anova analyse_variance(const Samples& samples) {
  std::vector<double> all;
  double within = 0;
  for (const auto& sample : samples) {
    all.insert(all.end(), sample.begin(), sample.end());
    within += Moments(sample).squares;
  }
  Anova result{NAN, NAN, samples.size() - 1, all.size() - samples.size()};
  if (result.between == 0 || within < kNoSpread) return result;
  const double between = std::max(0.0, Moments(all).squares - within);
  result.f = between / static_cast<double>(result.between) / (within / static_cast<double>(result.within));
  result.p = f_tail(result.f, static_cast<double>(result.between), static_cast<double>(result.within));
  return result;
}

std::vector<Comparison> compare_pairs(const Samples& samples) {
  const auto pairs = static_cast<double>(samples.size() * (samples.size() - 1)) / 2;
  std::vector<Comparison> comparisons;
  for (size_t left = 0; left < samples.size(); ++left) {
    for (size_t right = left + 1; right < samples.size(); ++right) {
      const Moments one(samples[left]);
      const Moments other(samples[right]);
      Comparison& result = comparisons.emplace_back(Comparison{left, right});
      if (one.mean < other.mean) std::swap(result.higher, result.lower);
      const auto [t, both_tails] = test_means(one, other);
      result.t = t;
      result.p = std::min(1.0, pairs * both_tails);
      result.one_sided_p = std::min(1.0, pairs * both_tails / 2);
    }
  }
  return comparisons;
}

}  // namespace gander::ramsey
