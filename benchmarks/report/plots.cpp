#include "benchmarks/report/plots.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>

#include "benchmarks/report/chart.hpp"
#include "benchmarks/report/escape.hpp"
#include "benchmarks/report/scores.hpp"

namespace gander::benchmarks {
namespace {

constexpr double kShortestSeconds = 1e-3;
constexpr double kUnsolved = std::numeric_limits<double>::infinity();

// The steps of one configuration's curve, from its sorted times.
std::string staircase(const Chart& chart, const std::vector<double>& times, const Axis& axis) {
  std::string path = fmt::format("M{:.0f} {:.1f}", chart.x(axis.low()), chart.y(0));
  const auto pixel = [&](size_t index) { return std::lround(chart.x(times[index])); };
  for (size_t index = 0; index < times.size(); ++index) {
    if (index + 1 < times.size() && pixel(index + 1) == pixel(index)) continue;
    path += fmt::format("H{}V{:.1f}", pixel(index), chart.y(static_cast<double>(index + 1)));
  }
  return path;
}

struct Measure {
  std::string_view title;
  double least;  // Smaller values are drawn here, since the axes are logarithmic.
  std::optional<double> (*of)(const Result&);
};

constexpr std::array<Measure, 3> kMeasures = {{
    {"Wall time in seconds", kShortestSeconds,
     [](const Result& result) -> std::optional<double> { return solution_seconds(result); }},
    {"Plan cost", 1, [](const Result& result) { return result.cost; }},
    {"Expanded states", 1, [](const Result& result) -> std::optional<double> { return result.expanded; }},
}};

struct Point {
  size_t domain = 0;
  const std::string* task = nullptr;
  double first = 0;
  double other = 0;
  size_t hidden = 0;  // Further tasks on the same spot.
};

std::vector<Point> find_points(const ResultTable& table, size_t column, const Measure& measure) {
  const auto value = [&](const Result* result) -> std::optional<double> {
    if (result == nullptr) return std::nullopt;
    return result->solved() ? measure.of(*result) : kUnsolved;
  };
  std::vector<Point> points;
  for (size_t domain = 0; domain < table.domains().size(); ++domain) {
    for (const ResultTable::Row& row : table.domains()[domain].rows) {
      const std::optional<double> first = value(row.results.front());
      const std::optional<double> other = value(row.results[column]);
      if (!first || !other || std::min(*first, *other) == kUnsolved) continue;
      points.push_back({domain, &row.task, *first, *other});
    }
  }
  return points;
}

Axis axis_for(const std::vector<Point>& points, const Measure& measure) {
  double lowest = kUnsolved;
  double highest = measure.least;
  for (const Point& point : points) {
    for (const double value : {point.first, point.other}) {
      lowest = std::min(lowest, value);
      if (value != kUnsolved) highest = std::max(highest, value);
    }
  }
  return Axis::logarithmic(std::max(lowest, measure.least), std::pow(10.0, std::ceil(std::log10(highest))));
}

std::string describe(const Point& point, const ResultTable& table, size_t column) {
  const auto show = [](double value) { return value == kUnsolved ? "unsolved" : fmt::format("{:g}", value); };
  return fmt::format("{}/{}: {} {}, {} {}{}", table.domains()[point.domain].name, *point.task,
                     table.configurations().front(), show(point.first), table.configurations()[column],
                     show(point.other), point.hidden == 0 ? "" : fmt::format(" (and {} more)", point.hidden));
}

std::string scatter_plot(const ResultTable& table, size_t column, const Measure& measure,
                         const std::vector<Point>& points) {
  constexpr double kSide = 270;
  constexpr double kGap = 12;  // Unsolved tasks lie this far beyond the end of an axis.
  constexpr double kRight = Chart::kLeft + kSide + kGap;
  constexpr double kTop = Chart::kTop - kGap + 4;
  const Axis axis = axis_for(points, measure);
  Chart chart(kSide, kSide, axis, axis);
  chart.draw_axes(table.configurations()[column], table.configurations().front());
  chart.add(
      fmt::format("<path d='M{0} {1}l{2} -{2}M{0} {3}H{4}V{1}' stroke='#999' stroke-dasharray='3 3' "
                  "fill='none'/>\n",
                  Chart::kLeft, Chart::kTop + kSide, kSide, kTop, kRight));
  const auto x = [&](const Point& point) { return point.other == kUnsolved ? kRight : chart.x(point.other); };
  const auto y = [&](const Point& point) { return point.first == kUnsolved ? kTop : chart.y(point.first); };

  const double spot_size = points.size() > 2000 ? 5 : 1;
  std::map<std::pair<long, long>, Point> spots;
  for (const Point& point : points) {
    const auto [spot, is_new] =
        spots.try_emplace({std::lround(x(point) / spot_size), std::lround(y(point) / spot_size)}, point);
    if (!is_new) ++spot->second.hidden;
  }
  chart.add("<g fill-opacity='0.7'>\n");
  for (const auto& [spot, point] : spots) {
    chart.add(fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='3' fill='{}'><title>{}</title></circle>\n",
                          x(point), y(point), series_color(point.domain),
                          escape_markup(describe(point, table, column))));
  }
  chart.add("</g>\n");
  return chart.finish(measure.title, 2 * kGap);
}

}  // namespace

std::string coverage_plot(const ResultTable& table) {
  const std::vector<std::string>& names = table.configurations();
  std::vector<std::vector<double>> times(names.size());
  std::vector<double> limits(names.size(), kShortestSeconds);
  double shortest = 1;
  size_t tasks = 0;
  for (const ResultTable::Domain& domain : table.domains()) {
    tasks += domain.rows.size();
    for (const ResultTable::Row& row : domain.rows) {
      for (size_t column = 0; column < names.size(); ++column) {
        const Result* result = row.results[column];
        if (result == nullptr) continue;
        limits[column] = std::max(limits[column], result->time_limit);
        if (!result->solved()) continue;
        times[column].push_back(solution_seconds(*result));
        shortest = std::min(shortest, times[column].back());
      }
    }
  }

  constexpr double kWidth = 520;
  constexpr double kLegendLeft = Chart::kLeft + kWidth + 20;
  constexpr std::array<std::string_view, 3> kDashes = {"none", "7 3", "2 3"};
  const Axis seconds = Axis::logarithmic(std::max(shortest, kShortestSeconds), std::ranges::max(limits));
  Chart chart(kWidth, 280, seconds, Axis::linear(static_cast<double>(tasks)));
  chart.draw_axes("wall time in seconds", "tasks solved");
  size_t longest_label = 0;
  double legend_y = Chart::kTop + 8;
  for (size_t column = 0; column < names.size(); ++column, legend_y += 20) {
    std::ranges::sort(times[column]);
    chart.add(
        fmt::format("<path d='{}H{:.0f}M{} {}h20' fill='none' stroke='{}' stroke-width='2' "
                    "stroke-dasharray='{}'/>\n",
                    staircase(chart, times[column], seconds), chart.x(limits[column]), kLegendLeft, legend_y,
                    series_color(column), kDashes[column / 4 % kDashes.size()]));
    const std::string label = fmt::format("{} ({})", names[column], times[column].size());
    chart.text(kLegendLeft + 26, legend_y + 4, "start", label);
    longest_label = std::max(longest_label, display_width(printable(label)));
  }
  return chart.finish(fmt::format("Coverage over time, of {} tasks", tasks),
                      56 + 7.5 * static_cast<double>(longest_label), legend_y);
}

std::vector<std::string> scatter_plots(const ResultTable& table, size_t column) {
  std::vector<std::string> plots;
  for (const Measure& measure : kMeasures) {
    const std::vector<Point> points = find_points(table, column, measure);
    const auto both_solve = [](const Point& point) {
      return std::max(point.first, point.other) != kUnsolved;
    };
    const bool informative =
        &measure == &kMeasures.front() ? !points.empty() : std::ranges::any_of(points, both_solve);
    if (informative) plots.push_back(scatter_plot(table, column, measure, points));
  }
  return plots;
}

}  // namespace gander::benchmarks
