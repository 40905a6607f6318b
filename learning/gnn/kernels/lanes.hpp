#pragma once

#ifdef __AVX2__
#include <immintrin.h>
#endif

#include <cstddef>
#include <cstdint>

// Vectors of the width that this file is compiled for. All that differs between processors is here.
// Each width has a namespace of its own, so that the linker cannot mix them.
#define GANDER_PASTE(name, number) name##number
#define GANDER_NUMBERED(name, number) GANDER_PASTE(name, number)
#define GANDER_LANES_NAMESPACE GANDER_NUMBERED(lanes, GANDER_LANES)

namespace gander::learning::kernels {
inline namespace GANDER_LANES_NAMESPACE {

inline constexpr size_t kLanes = GANDER_LANES;
using Vector = float __attribute__((vector_size(4 * kLanes)));
using Mask = int32_t __attribute__((vector_size(4 * kLanes)));
// Clang ignores an alignment that follows the `=`.
using UnalignedVector [[gnu::aligned(4)]] = Vector;

inline Vector all(float value) {
  return value - Vector{};
}

inline Vector larger(Vector one, Vector other) {
  return one > other ? one : other;
}

inline float total(Vector lanes) {
#if GANDER_LANES == 16
  const auto eight = __builtin_shufflevector(lanes, lanes, 0, 1, 2, 3, 4, 5, 6, 7) +
                     __builtin_shufflevector(lanes, lanes, 8, 9, 10, 11, 12, 13, 14, 15);
#elif GANDER_LANES == 8
  const Vector eight = lanes;
#endif
#if GANDER_LANES > 4
  auto four =
      __builtin_shufflevector(eight, eight, 0, 1, 2, 3) + __builtin_shufflevector(eight, eight, 4, 5, 6, 7);
#else
  Vector four = lanes;
#endif
  four += __builtin_shufflevector(four, four, 2, 3, 0, 1);
  return four[0] + four[1];
}

// 2^n times a Taylor polynomial of the rest, good to about 2e-7.
inline Vector exponential(Vector x) {
  constexpr float kRounder = 12582912;  // Adding 1.5 * 2^23 leaves the nearest integer in the low bits.
  x = larger(x, all(-87));
  x = x < 88 ? x : all(88);
  const Vector shifted = x * 1.44269504F + kRounder;
  const Vector whole = shifted - kRounder;
  const Vector rest = x - whole * 0.693359375F + whole * 2.12194440e-4F;
  Vector sum = rest * (1.0F / 720) + 1.0F / 120;
  sum = (((sum * rest + 1.0F / 24) * rest + 1.0F / 6) * rest + 0.5F) * rest + 1;
  const Mask exponent = (__builtin_bit_cast(Mask, shifted) + 127) & 255;
  return (sum * rest + 1) * __builtin_bit_cast(Vector, exponent << 23);
}

inline Vector sigmoid(Vector x) {
  return 1 / (1 + exponential(-x));
}

inline Vector hyperbolic_tangent(Vector x) {
  return 2 * sigmoid(2 * x) - 1;
}

// How to read and write so many whole vectors, side by side.
template <size_t Count>
struct Whole {
  static constexpr size_t kCount = Count;
  static Vector load(const float* from) { return *reinterpret_cast<const UnalignedVector*>(from); }
  static void store(float* to, Vector lanes) { *reinterpret_cast<UnalignedVector*>(to) = lanes; }
  static Vector keep(Vector lanes) { return lanes; }
};

// The same for the end of a row, which fills only part of a vector. The other lanes read as zero.
class Part {
 public:
  static constexpr size_t kCount = 1;

  explicit Part(size_t size) : size_(size) {
    for (size_t lane = 0; lane < kLanes; ++lane) mask_[lane] = static_cast<int32_t>(lane);
    mask_ = mask_ < static_cast<int32_t>(size);
  }
  Vector keep(Vector lanes) const { return mask_ ? lanes : Vector{}; }

#if GANDER_LANES == 16
  Vector load(const float* from) const { return _mm512_maskz_loadu_ps((1U << size_) - 1, from); }
  void store(float* to, Vector lanes) const { _mm512_mask_storeu_ps(to, (1U << size_) - 1, lanes); }
#elif GANDER_LANES == 8
  Vector load(const float* from) const {
    return _mm256_maskload_ps(from, __builtin_bit_cast(__m256i, mask_));
  }
  void store(float* to, Vector lanes) const {
    _mm256_maskstore_ps(to, __builtin_bit_cast(__m256i, mask_), lanes);
  }
#else
  Vector load(const float* from) const {
    return Vector{from[0], size_ > 1 ? from[1] : 0, size_ > 2 ? from[2] : 0};
  }
  void store(float* to, Vector lanes) const {
    for (size_t lane = 0; lane < size_; ++lane) to[lane] = lanes[lane];
  }
#endif

 private:
  size_t size_;
  Mask mask_{};
};

// Calls `visit(column, access)` along a row, with up to `Most` vectors at a time.
template <size_t Most = 1, class Visit>
[[gnu::always_inline]] inline void across(size_t columns, const Visit& visit, size_t column = 0) {
  for (; column + Most * kLanes <= columns; column += Most * kLanes) visit(column, Whole<Most>());
  if constexpr (Most > 1) {
    across<Most / 2>(columns, visit, column);
  } else if (column < columns) {
    visit(column, Part(columns - column));
  }
}

}  // namespace GANDER_LANES_NAMESPACE
}  // namespace gander::learning::kernels
