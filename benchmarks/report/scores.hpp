#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "benchmarks/report/result_table.hpp"

namespace gander::benchmarks {

// The IPC 2023 learning track gave a planner this long.
inline constexpr double kAgileSeconds = 1800;

struct Score {
  size_t coverage = 0;
  double quality = 0;
  double agile = 0;
};

class GeometricMean {
 public:
  // Leaves out a ratio that is not positive and finite.
  void add(double ratio);
  size_t count() const { return count_; }
  std::optional<double> value() const;

 private:
  double sum_of_logs_ = 0;
  size_t count_ = 0;
};

// The first configuration against another, on the tasks that both solve.
struct Comparison {
  size_t both_solve = 0;
  GeometricMean speedup;          // The other's time over the first's.
  GeometricMean evaluation_rate;  // The first's over the other's.
  GeometricMean cost;             // The first's over the other's.
};

struct DomainScores {
  std::string name;
  size_t tasks = 0;
  std::vector<Score> scores;            // By configuration.
  std::vector<Comparison> comparisons;  // By configuration, from the second on.
};

struct Summary {
  std::vector<std::string> configurations;
  std::vector<DomainScores> domains;
  DomainScores total;
  std::vector<std::map<std::string, size_t>> statuses;  // By configuration.
  std::vector<std::string> notes;                       // What a reader of the scores must know.
};

Summary summarize(const ResultTable& table, double agile_seconds = kAgileSeconds);

// A solved run may have gone on past its limit, but its plan was there by then.
double solution_seconds(const Result& result);

}  // namespace gander::benchmarks
