#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "base/jagged.hpp"

namespace gander::planner {

// Collects numbers under dense keys, in any order.
class Grouping {
 public:
  void add(uint32_t key, uint32_t value) { entries_.emplace_back(key, value); }

  // Row k holds the values of key k, in the order they came.
  Jagged<uint32_t> rows(size_t key_count) const {
    std::vector<size_t> cursors(key_count + 1);
    for (const auto& [key, value] : entries_) ++cursors[key + 1];
    std::partial_sum(cursors.begin(), cursors.end(), cursors.begin());
    std::vector<uint32_t> values(entries_.size());
    for (const auto& [key, value] : entries_) values[cursors[key]++] = value;

    Jagged<uint32_t> result;
    for (size_t key = 0, start = 0; key < key_count; start = cursors[key++]) {
      result.push_back(std::span(values).subspan(start, cursors[key] - start));
    }
    return result;
  }

 private:
  std::vector<std::pair<uint32_t, uint32_t>> entries_;
};

// Row k of the result lists the rows of `table` that hold k.
inline Jagged<uint32_t> transposed(const Jagged<uint32_t>& table, size_t key_count) {
  Grouping grouping;
  for (uint32_t row = 0; row < table.size(); ++row) {
    for (const uint32_t key : table[row]) grouping.add(key, row);
  }
  return grouping.rows(key_count);
}

}  // namespace gander::planner
