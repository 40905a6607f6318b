#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "base/hash.hpp"

namespace gander {

// Seeded randomness. Unlike the standard distributions, it draws the same numbers on every platform.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(combine(seed, 0)) {}

  uint64_t next() { return scramble(state_ += 0x9E3779B97F4A7C15ULL); }
  uint32_t below(size_t bound) { return static_cast<uint32_t>(((next() >> 32) * bound) >> 32); }
  int between(int low, int high) { return low + static_cast<int>(below(high - low + 1)); }
  double uniform() { return static_cast<double>(next() >> 11) * 0x1p-53; }
  bool chance(double probability) { return uniform() < probability; }

  template <class Range>
  const auto& pick(const Range& range) {
    return range[below(range.size())];
  }
  template <class Range>
  void shuffle(Range& range) {
    for (size_t size = range.size(); size > 1; --size) std::swap(range[size - 1], range[below(size)]);
  }

 private:
  uint64_t state_;
};

}  // namespace gander
