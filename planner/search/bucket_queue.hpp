#pragma once

#include <boost/container/deque.hpp>
#include <map>

namespace gander::planner {

// An open list: the lowest key first, and among equal keys the oldest item.
template <class Key, class Item>
class BucketQueue {
 public:
  bool empty() const { return buckets_.empty(); }
  Item& front() { return buckets_.begin()->second.front(); }
  void push(const Key& key, const Item& item) { buckets_[key].push_back(item); }
  void pop() {
    buckets_.begin()->second.pop_front();
    if (buckets_.begin()->second.empty()) buckets_.erase(buckets_.begin());
  }

 private:
  // Small blocks, since varied costs make many buckets of few items.
  using Options = boost::container::deque_options_t<boost::container::block_bytes<128>>;

  std::map<Key, boost::container::deque<Item, void, Options>> buckets_;
};

}  // namespace gander::planner
