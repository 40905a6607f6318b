#include "benchmarks/report/sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace gander::benchmarks {
namespace {

Sheet::Row with_configurations(Sheet::Row row, const Summary& summary) {
  for (const std::string& name : summary.configurations) row.push_back({name});
  return row;
}

template <class Value>
Sheet score_sheet(const Summary& summary, const std::string& title, Value Score::* measure, int decimals) {
  const auto show = [&](const Score& score) {
    return fmt::format("{:.{}f}", static_cast<double>(score.*measure), decimals);
  };
  Sheet sheet{title, with_configurations({{"domain"}, {"tasks"}}, summary), {}, true};
  const auto add_row = [&](const DomainScores& line) {
    Sheet::Row& row = sheet.rows.emplace_back(Sheet::Row{{line.name}, {std::to_string(line.tasks)}});
    const Score best = std::ranges::max(line.scores, {}, measure);
    const bool contested = line.scores.size() > 1 && best.*measure > 0;
    for (const Score& score : line.scores)
      row.push_back({show(score), contested && show(score) == show(best)});
  };
  std::ranges::for_each(summary.domains, add_row);
  add_row(summary.total);
  return sheet;
}

Sheet status_sheet(const Summary& summary) {
  std::set<std::string> statuses;
  for (const auto& counts : summary.statuses) {
    for (const auto& entry : counts) statuses.insert(entry.first);
  }
  Sheet sheet{"Outcomes", with_configurations({{"status"}}, summary)};
  for (const std::string& status : statuses) {
    Sheet::Row& row = sheet.rows.emplace_back(Sheet::Row{{status}});
    for (const auto& counts : summary.statuses) {
      row.push_back({std::to_string(counts.contains(status) ? counts.at(status) : 0)});
    }
  }
  return sheet;
}

Sheet::Cell show_ratio(const GeometricMean& mean) {
  const std::optional<double> ratio = mean.value();
  if (!ratio) return {"-"};
  const int decimals = std::clamp(2 - static_cast<int>(std::floor(std::log10(*ratio))), 0, 6);
  return {fmt::format("{:.{}f}x", *ratio, decimals)};
}

Sheet comparison_sheet(const Summary& summary) {
  Sheet sheet{fmt::format("{} against the others (geometric means)", summary.configurations.front()),
              {{"against"}, {"both solve"}, {"speed-up"}, {"evaluations/s"}, {"plan cost"}}};
  for (size_t column = 1; column < summary.configurations.size(); ++column) {
    const Comparison& comparison = summary.total.comparisons[column - 1];
    sheet.rows.push_back({{summary.configurations[column]},
                          {std::to_string(comparison.both_solve)},
                          show_ratio(comparison.speedup),
                          show_ratio(comparison.evaluation_rate),
                          show_ratio(comparison.cost)});
  }
  return sheet;
}

}  // namespace

std::vector<Sheet> score_sheets(const Summary& summary) {
  return {score_sheet(summary, "Coverage", &Score::coverage, 0),
          score_sheet(summary, "Quality score", &Score::quality, 2),
          score_sheet(summary, "Agile score", &Score::agile, 2)};
}

std::vector<Sheet> all_sheets(const Summary& summary) {
  std::vector<Sheet> sheets = score_sheets(summary);
  sheets.push_back(status_sheet(summary));
  if (summary.configurations.size() > 1) sheets.push_back(comparison_sheet(summary));
  return sheets;
}

}  // namespace gander::benchmarks
