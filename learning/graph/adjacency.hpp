#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace gander::learning {

// Whom each receiver hears from, as flat lists. This is the form in which networks and whole rounds of WL
// read a graph. Where edges have labels, a node has one sender's number for each: `node * labels + label`.
struct Adjacency {
  std::vector<uint32_t> starts{0};  // Where each receiver's senders begin, and where the last one's end.
  std::vector<uint32_t> senders;
  std::vector<float> weights;  // One for each sender, or none if all are 1.

  size_t size() const { return starts.size() - 1; }

  // These build one receiver's list after another.
  void add(uint32_t sender) { senders.push_back(sender); }
  void add(uint32_t sender, float weight) {
    senders.push_back(sender);
    weights.push_back(weight);
  }
  void end_receiver() { starts.push_back(senders.size()); }
  void add_receiver_of(uint32_t sender) {
    add(sender);
    end_receiver();
  }
  void add_receiver_of_range(uint32_t first, uint32_t count) {
    for (uint32_t sender = first; sender < first + count; ++sender) add(sender);
    end_receiver();
  }

  void clear() {
    starts.resize(1);
    senders.clear();
    weights.clear();
  }
};

}  // namespace gander::learning
