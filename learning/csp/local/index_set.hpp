#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "base/random.hpp"

namespace gander::csp {

// A set of small numbers with constant-time changes and random picks.
class IndexSet {
 public:
  explicit IndexSet(size_t bound) : members_(bound), places_(bound) {}

  uint32_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  const uint32_t& operator[](size_t place) const { return members_[place]; }
  const uint32_t* begin() const { return members_.data(); }
  const uint32_t* end() const { return members_.data() + size_; }

  // At most `limit` members, from a random place on. It is valid until the set changes.
  std::span<const uint32_t> random_stretch(uint32_t limit, Random& random) const {
    const uint32_t count = std::min(size_, limit);
    return {begin() + random.below(size_ - count + 1), count};
  }

  // The number must be new.
  void insert(uint32_t number) {
    places_[number] = size_;
    members_[size_++] = number;
  }
  // The number must be a member. The last member takes its place.
  void erase(uint32_t number) {
    const uint32_t last = members_[--size_];
    places_[last] = places_[number];
    members_[places_[last]] = last;
  }
  void clear() { size_ = 0; }

 private:
  std::vector<uint32_t> members_;
  std::vector<uint32_t> places_;
  uint32_t size_ = 0;
};

}  // namespace gander::csp
