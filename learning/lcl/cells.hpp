#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace gander::learning::lcl {

// An agent's random cell value comes in levels. Uniform cells are just 12 random bits. Scaled ones are
// stretched by the number of undecided rivals, so that the few highest and the few lowest draws of a
// neighbourhood spread over the levels whatever its size, and the rest share the middle two. What is learned
// on small graphs then holds at any hub. An edge has rivals at each end, and so a level at each.
inline constexpr uint32_t kUniformLevels = 4096;
inline constexpr uint32_t kScaledLevels = 12;

inline uint16_t uniform_level(uint32_t draw) {
  return draw / (UINT32_MAX / kUniformLevels + 1);
}

// A draw lies in the upper or the lower half of the range, and at some depth from the outer end of that.
class ScaledDraw {
 public:
  explicit ScaledDraw(uint32_t draw)
      : is_upper_(draw > UINT32_MAX / 2),
        depth_(-std::log1p(static_cast<float>(std::min(draw, ~draw)) * -0x1p-31F)) {}

  // About half the rivals are in the same half, and exp(-depth) is the chance of lying further out than one.
  uint16_t level_among(uint32_t rivals) const {
    const float scaled = depth_ * (1 + static_cast<float>(rivals) / 2);
    const auto steps = std::ranges::count_if(kLevelBounds, [&](float bound) { return scaled < bound; });
    return is_upper_ ? kLevelsInHalf + steps : kLevelsInHalf - 1 - steps;
  }

 private:
  static constexpr uint32_t kLevelsInHalf = kScaledLevels / 2;
  static inline const auto kLevelBounds = []() noexcept {
    std::array<float, kLevelsInHalf - 1> bounds{};
    for (uint32_t step = 1; step < kLevelsInHalf; ++step)
      bounds[step - 1] = std::log(1.0 * kLevelsInHalf / step);
    return bounds;
  }();

  bool is_upper_;
  float depth_;
};

}  // namespace gander::learning::lcl
