#pragma once

#include <cstdint>
#include <vector>

#include "learning/csp/policy/value_graph.hpp"

namespace gander::csp {

// WL colours of a constraint value graph: constraints are refined by the set of their values' messages, and
// then values by the set of their constraints'. With labels of one bit there are so few colours that each has
// a fixed number made of its parts, which takes neither hashing nor a palette.
//
// A constraint's colour says whether it holds, and which edge labels occur at values that are not chosen.
// With the label of its own edge, a value can hear eight messages:
//   at a chosen value:  4 * holds + 2 * (some move satisfies it) + (some move violates it)
//   at any other:       4 * holds + 2 * (this move satisfies it) + (some move does the opposite)
class ValueColours {
 public:
  static constexpr uint32_t kMessages = 8;
  static constexpr uint32_t kRounds = 2;
  static constexpr uint32_t kColours = 2 + (2 << kMessages);

  void refine(const ValueGraph& graph);

  // Each value's colour in round 0, which is its label. Then each one's refined colour:
  // 2 + 256 * label + a bit for each message that it hears.
  const std::vector<uint32_t>& colours() const { return colours_; }
  // For each value, how often it hears each message. Constraints count by their weights.
  const std::vector<float>& counts() const { return counts_; }

 private:
  std::vector<uint32_t> colours_;
  std::vector<float> counts_;
  std::vector<uint8_t> messages_[2];  // By the label of the value that hears it, and by sender.
};

}  // namespace gander::csp
