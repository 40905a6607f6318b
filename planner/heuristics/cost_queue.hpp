#pragma once

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "planner/heuristics/relaxation.hpp"

namespace gander::planner {

// The priority queue of a relaxed exploration: buckets for small costs, which are the rule, and a heap for
// the rest.
class CostQueue {
 public:
  using Entry = std::pair<Cost, Proposition>;

  bool empty() const { return in_buckets_ == 0 && heap_.empty(); }

  void push(Cost cost, Proposition proposition) {
    if (cost < kBucketCount) [[likely]] {
      buckets_[cost].push_back(proposition);
      lowest_ = std::min(lowest_, cost);
      ++in_buckets_;
    } else {
      heap_.emplace_back(cost, proposition);
      std::ranges::push_heap(heap_, std::greater());
    }
  }

  Entry pop() {
    if (in_buckets_ == 0) [[unlikely]] {
      std::ranges::pop_heap(heap_, std::greater());
      const Entry entry = heap_.back();
      heap_.pop_back();
      return entry;
    }
    while (buckets_[lowest_].empty()) ++lowest_;
    const Proposition proposition = buckets_[lowest_].back();
    buckets_[lowest_].pop_back();
    --in_buckets_;
    return {lowest_, proposition};
  }

  // Replaces `batch` with entries of the lowest cost, which it returns.
  Cost pop_batch(std::vector<Proposition>& batch) {
    batch.clear();
    const auto [cost, proposition] = pop();
    if (cost < kBucketCount) {
      batch.swap(buckets_[cost]);
      in_buckets_ -= batch.size();
    }
    batch.push_back(proposition);
    return cost;
  }

  void clear() {
    for (; in_buckets_ > 0; ++lowest_) {
      in_buckets_ -= buckets_[lowest_].size();
      buckets_[lowest_].clear();
    }
    lowest_ = kBucketCount;
    heap_.clear();
  }

 private:
  static constexpr Cost kBucketCount = 1024;

  std::vector<std::vector<Proposition>> buckets_{kBucketCount};
  Cost lowest_ = kBucketCount;
  size_t in_buckets_ = 0;
  std::vector<Entry> heap_;
};

}  // namespace gander::planner
