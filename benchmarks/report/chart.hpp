#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace gander::benchmarks {

// Maps values to the range from 0 to 1.
class Axis {
 public:
  // From 0 to a round number that is at least `highest`.
  static Axis linear(double highest);
  // From the power of ten at or below `lowest`, which must be positive.
  static Axis logarithmic(double lowest, double highest);

  // A value outside the axis is put at its end.
  double fraction(double value) const;
  double low() const { return low_; }
  double high() const { return high_; }
  const std::vector<double>& ticks() const { return ticks_; }

 private:
  double low_ = 0;
  double high_ = 1;
  bool logarithmic_ = false;
  std::vector<double> ticks_;
};

// An SVG picture with two labelled axes. Its labels are plain text, which it escapes.
class Chart {
 public:
  static constexpr double kLeft = 64;
  static constexpr double kTop = 36;
  static constexpr double kBottom = 48;

  // The size is that of the area between the axes.
  Chart(double width, double height, Axis x, Axis y);

  double x(double value) const { return kLeft + width_ * x_.fraction(value); }
  double y(double value) const { return kTop + height_ * (1 - y_.fraction(value)); }

  void draw_axes(std::string_view x_label, std::string_view y_label);
  void text(double x, double y, std::string_view anchor, std::string_view words,
            std::string_view attributes = "");
  void add(std::string_view markup) { body_ += markup; }

  // `right` is the room beside the axes, and `bottom` the least height of the picture.
  std::string finish(std::string_view title, double right, double bottom = 0) const;

 private:
  double width_;
  double height_;
  Axis x_;
  Axis y_;
  std::string body_;
};

// The first seven are Okabe and Ito's, which stay apart for colour-blind readers. They repeat after ten.
std::string_view series_color(size_t index);

}  // namespace gander::benchmarks
