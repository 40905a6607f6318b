#include "benchmarks/report/chart.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "benchmarks/report/escape.hpp"

namespace gander::benchmarks {
namespace {

constexpr int kMaxTicks = 7;

std::string tick_label(double value) {
  if (value >= 1e12) return fmt::format("1e{:.0f}", std::log10(value));
  if (value >= 1e9) return fmt::format("{:g}G", value / 1e9);
  if (value >= 1e6) return fmt::format("{:g}M", value / 1e6);
  if (value >= 1e4) return fmt::format("{:g}k", value / 1e3);
  return fmt::format("{:g}", value);
}

}  // namespace

Axis Axis::linear(double highest) {
  highest = std::max(highest, 1.0);
  double step = 1;
  for (int turn = 0; step * (kMaxTicks - 1) < highest; ++turn) step *= turn % 3 == 1 ? 2.5 : 2;
  Axis axis;
  const int steps = static_cast<int>(std::ceil(highest / step));
  axis.high_ = steps * step;
  for (int tick = 0; tick <= steps; ++tick) axis.ticks_.push_back(tick * step);
  return axis;
}

Axis Axis::logarithmic(double lowest, double highest) {
  const int first = static_cast<int>(std::floor(std::log10(lowest)));
  Axis axis;
  axis.logarithmic_ = true;
  axis.low_ = std::pow(10.0, first);
  axis.high_ = std::max(highest, axis.low_ * 10);
  const int last = static_cast<int>(std::floor(std::log10(axis.high_) + 1e-9));
  for (int power = first; power <= last; power += (last - first) / kMaxTicks + 1) {
    axis.ticks_.push_back(std::pow(10.0, power));
  }
  return axis;
}

double Axis::fraction(double value) const {
  value = std::clamp(value, low_, high_);
  return logarithmic_ ? std::log(value / low_) / std::log(high_ / low_) : value / high_;
}

Chart::Chart(double width, double height, Axis x, Axis y)
    : width_(width), height_(height), x_(std::move(x)), y_(std::move(y)) {}

void Chart::draw_axes(std::string_view x_label, std::string_view y_label) {
  const double bottom = kTop + height_;
  std::string grid;
  for (const double tick : x_.ticks()) {
    grid += fmt::format("M{:.1f} {}V{}", x(tick), kTop, bottom);
    text(x(tick), bottom + 17, "middle", tick_label(tick));
  }
  for (const double tick : y_.ticks()) {
    grid += fmt::format("M{} {:.1f}h{}", kLeft, y(tick), width_);
    text(kLeft - 7, y(tick) + 4, "end", tick_label(tick));
  }
  add(fmt::format("<path d='{}' stroke='#e6e6e6'/>\n", grid));
  add(fmt::format("<path d='M{} {}V{}h{}' stroke='#666' fill='none'/>\n", kLeft, kTop, bottom, width_));
  text(kLeft + width_ / 2, bottom + 38, "middle", x_label);
  text(-(kTop + height_ / 2), 16, "middle", y_label, "transform='rotate(-90)'");
}

void Chart::text(double x, double y, std::string_view anchor, std::string_view words,
                 std::string_view attributes) {
  add(fmt::format("<text x='{:.1f}' y='{:.1f}' text-anchor='{}' {}>{}</text>\n", x, y, anchor, attributes,
                  escape_markup(words)));
}

std::string Chart::finish(std::string_view title, double right, double bottom) const {
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0:.0f}' height='{1:.0f}' viewBox='0 0 {0:.0f} "
      "{1:.0f}' "
      "role='img' aria-label='{2}' font-family='sans-serif' font-size='12' fill='#222'>\n"
      "<rect width='100%' height='100%' fill='#fff'/>\n"
      "<text x='{3}' y='18' font-size='14' font-weight='bold'>{2}</text>\n{4}</svg>\n",
      kLeft + width_ + right, std::max(kTop + height_ + kBottom, bottom), escape_markup(title), kLeft, body_);
}

std::string_view series_color(size_t index) {
  static constexpr std::array<std::string_view, 10> kColors = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                                               "#e69f00", "#56b4e9", "#000000", "#882255",
                                                               "#999933", "#888888"};
  return kColors[index % kColors.size()];
}

}  // namespace gander::benchmarks
