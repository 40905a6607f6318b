#pragma once

#include <cstddef>
#include <cstdint>

namespace gander {

// A bijection with full avalanche, so that sums of its values make good hashes of multisets.
// The constants are Pelle Evensen's ("moremur").
constexpr uint64_t scramble(uint64_t value) {
  value = (value ^ (value >> 27)) * 0x3C79AC492BA7B653ULL;
  value = (value ^ (value >> 33)) * 0x1C69B3F74AC4AE35ULL;
  return value ^ (value >> 27);
}

constexpr uint64_t combine(uint64_t seed, uint64_t value) {
  return scramble(seed * 0x9E3779B97F4A7C15ULL + value + 0xD1B54A32D192ED03ULL);
}

template <class Range>
constexpr uint64_t combine_all(uint64_t seed, const Range& values) {
  for (const auto value : values) seed = combine(seed, static_cast<uint64_t>(value));
  return seed;
}

// Identifies a set by the exclusive or of its members' fingerprints. Among a billion sets, two share a
// fingerprint with a probability below 1e-20.
struct Fingerprint {
  uint64_t low = 0;
  uint64_t high = 0;

  static constexpr Fingerprint of(uint64_t member) { return {combine(1, member), combine(~member, 2)}; }
  constexpr Fingerprint& operator^=(const Fingerprint& other) {
    low ^= other.low;
    high ^= other.high;
    return *this;
  }
  bool operator==(const Fingerprint&) const = default;
};

// For hash maps whose keys are hashes already.
struct Prehashed {
  using is_avalanching = void;
  size_t operator()(uint64_t key) const { return key; }
  size_t operator()(const Fingerprint& key) const { return key.low; }
};

}  // namespace gander
