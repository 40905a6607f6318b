#include "benchmarks/report/scores.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

namespace gander::benchmarks {
namespace {

constexpr std::string_view kMissing = "not_run";

bool is_solved(const Result* result) {
  return result != nullptr && result->solved();
}

// The suite's reference cost, or without one the best that any configuration found.
double reference_cost(const ResultTable::Row& row) {
  double best = std::numeric_limits<double>::infinity();
  for (const Result* result : row.results) {
    if (result != nullptr && result->reference_cost) return *result->reference_cost;
    if (is_solved(result)) best = std::min(best, *result->cost);
  }
  return best;
}

void add_solution(Score& score, const Result& result, double reference, double agile_seconds) {
  const double seconds = solution_seconds(result);
  ++score.coverage;
  score.quality += *result.cost <= reference ? 1 : reference / *result.cost;
  if (seconds <= 1) {
    score.agile += 1;
  } else if (seconds < agile_seconds) {
    score.agile += 1 - std::log(seconds) / std::log(agile_seconds);
  }
}

double evaluation_rate(const Result& result) {
  const double seconds = result.search_seconds.value_or(0);
  return seconds > 0 ? static_cast<double>(result.evaluated.value_or(0)) / seconds : 0;
}

void compare(const ResultTable::Row& row, std::vector<Comparison>& comparisons) {
  const Result* first = row.results.front();
  for (size_t column = 1; column < row.results.size(); ++column) {
    const Result* other = row.results[column];
    if (!is_solved(first) || !is_solved(other)) continue;
    Comparison& comparison = comparisons[column - 1];
    ++comparison.both_solve;
    comparison.speedup.add(solution_seconds(*other) / solution_seconds(*first));
    comparison.evaluation_rate.add(evaluation_rate(*first) / evaluation_rate(*other));
    comparison.cost.add(*first->cost / *other->cost);
  }
}

DomainScores empty_scores(const std::string& name, size_t configurations) {
  return {name, 0, std::vector<Score>(configurations), std::vector<Comparison>(configurations - 1)};
}

void add_domain(Summary& summary, const ResultTable::Domain& domain, double agile_seconds) {
  const size_t columns = summary.configurations.size();
  DomainScores& line = summary.domains.emplace_back(empty_scores(domain.name, columns));
  line.tasks = domain.rows.size();
  summary.total.tasks += line.tasks;
  std::vector<bool> has_invalid_plan(columns);
  for (const ResultTable::Row& row : domain.rows) {
    const double reference = reference_cost(row);
    for (size_t column = 0; column < columns; ++column) {
      const Result* result = row.results[column];
      ++summary.statuses[column][result == nullptr ? std::string(kMissing) : result->status];
      if (is_solved(result)) add_solution(line.scores[column], *result, reference, agile_seconds);
      if (result != nullptr && result->status == kInvalid) has_invalid_plan[column] = true;
    }
    compare(row, line.comparisons);
    compare(row, summary.total.comparisons);
  }
  for (size_t column = 0; column < columns; ++column) {
    Score& score = line.scores[column];
    if (has_invalid_plan[column]) {
      score.quality = score.agile = 0;
      summary.notes.push_back(
          fmt::format("{} wrote an invalid plan in {}, so its quality and agile scores there are 0.",
                      summary.configurations[column], domain.name));
    }
    Score& total = summary.total.scores[column];
    total.coverage += score.coverage;
    total.quality += score.quality;
    total.agile += score.agile;
  }
}

void note_uneven_runs(Summary& summary, const ResultTable& table) {
  for (size_t column = 0; column < summary.configurations.size(); ++column) {
    const auto missing = summary.statuses[column].find(std::string(kMissing));
    if (missing == summary.statuses[column].end()) continue;
    summary.notes.push_back(fmt::format("{} has no result for {} of the {} tasks.",
                                        summary.configurations[column], missing->second,
                                        summary.total.tasks));
  }
  std::set<double> limits;
  for (const ResultTable::Domain& domain : table.domains()) {
    for (const ResultTable::Row& row : domain.rows) {
      for (const Result* result : row.results) {
        if (result != nullptr) limits.insert(result->time_limit);
      }
    }
  }
  if (limits.size() > 1) {
    summary.notes.push_back(fmt::format("The runs had different time limits, from {} s to {} s.",
                                        *limits.begin(), *limits.rbegin()));
  }
}

}  // namespace

void GeometricMean::add(double ratio) {
  if (!std::isfinite(ratio) || ratio <= 0) return;
  sum_of_logs_ += std::log(ratio);
  ++count_;
}

std::optional<double> GeometricMean::value() const {
  if (count_ == 0) return std::nullopt;
  return std::exp(sum_of_logs_ / static_cast<double>(count_));
}

Summary summarize(const ResultTable& table, double agile_seconds) {
  Summary summary{.configurations = table.configurations(),
                  .total = empty_scores("total", table.configurations().size())};
  summary.statuses.resize(summary.configurations.size());
  for (const ResultTable::Domain& domain : table.domains()) add_domain(summary, domain, agile_seconds);
  note_uneven_runs(summary, table);
  return summary;
}

double solution_seconds(const Result& result) {
  return std::min(result.wall_seconds, result.time_limit);
}

}  // namespace gander::benchmarks
