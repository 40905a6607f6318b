#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace gander {

// A list of short lists, stored back to back.
template <class Item>
class Jagged {
 public:
  size_t size() const { return starts_.size() - 1; }
  bool empty() const { return size() == 0; }
  std::span<const Item> operator[](size_t row) const {
    return {items_.data() + starts_[row], starts_[row + 1] - starts_[row]};
  }

  void push_back(std::span<const Item> row) {
    for (const Item& item : row) add(item);
    end_row();
  }
  // These two build a row in place.
  template <class... Parts>
  void add(const Parts&... parts) {
    items_.emplace_back(parts...);
  }
  void end_row() { starts_.push_back(items_.size()); }
  void truncate(size_t rows) {
    starts_.erase(starts_.begin() + rows + 1, starts_.end());
    items_.erase(items_.begin() + starts_.back(), items_.end());
  }
  void clear() { truncate(0); }

 private:
  std::vector<Item> items_;
  std::vector<size_t> starts_{0};
};

}  // namespace gander
