#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace gander::learning {

struct Entry {
  uint32_t column;
  int32_t value;

  auto operator<=>(const Entry&) const = default;
};

// Feature counts, or differences of them.
using SparseRow = std::vector<Entry>;

// Sorts by column, adds up repeats and drops zeros.
inline void normalise(SparseRow& row) {
  std::ranges::sort(row);
  size_t size = 0;
  for (const Entry entry : row) {
    if (size > 0 && row[size - 1].column == entry.column) {
      row[size - 1].value += entry.value;
    } else {
      row[size++] = entry;
    }
  }
  row.resize(size);
  std::erase_if(row, [](Entry entry) { return entry.value == 0; });
}

inline SparseRow difference(SparseRow left, const SparseRow& right) {
  for (const Entry entry : right) left.push_back({entry.column, -entry.value});
  normalise(left);
  return left;
}

inline double dot(const SparseRow& row, std::span<const double> weights) {
  double sum = 0;
  for (const Entry entry : row) sum += entry.value * weights[entry.column];
  return sum;
}

}  // namespace gander::learning
