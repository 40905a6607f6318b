#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "learning/graph/adjacency.hpp"

// Many short lists in one array.
namespace gander::learning {

// Not a member, because the libtorch module compiles `Adjacency` as C++17.
inline std::span<const uint32_t> senders_of(const Adjacency& lists, size_t receiver) {
  return {lists.senders.data() + lists.starts[receiver], lists.senders.data() + lists.starts[receiver + 1]};
}

// Lists of items by key, made by calling `visit(add)` twice, where `add(key, item)` files an item.
template <class Item>
class Grouped {
 public:
  Grouped() = default;
  template <class Visit>
  Grouped(size_t keys, const Visit& visit) : starts_(keys + 2) {
    visit([&](size_t key, const Item&) { ++starts_[key + 2]; });
    for (size_t key = 1; key < starts_.size(); ++key) starts_[key] += starts_[key - 1];
    items_.resize(starts_.back());
    visit([&](size_t key, const Item& item) { items_[starts_[key + 1]++] = item; });
  }

  std::span<const Item> operator[](size_t key) const {
    return {items_.data() + starts_[key], items_.data() + starts_[key + 1]};
  }
  size_t item_count() const { return items_.size(); }

 private:
  std::vector<uint32_t> starts_;
  std::vector<Item> items_;
};

}  // namespace gander::learning
