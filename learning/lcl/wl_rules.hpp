#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "learning/gnn/parameters.hpp"
#include "learning/lcl/policy.hpp"
#include "learning/rl/colour_policy.hpp"

namespace gander::learning::lcl {

// A linear policy over the colours of one round of WL. Agents are labelled by their states, and the arcs
// between them by how their random levels compare. So a neighbour sends one of five messages, and a colour is
// a subset of those. A vertex scores its own colour, and an edge the colour that it has at each end.
class WlRules {
 public:
  static constexpr size_t kMessages = 5;
  static constexpr size_t kColours = 1 << kMessages;
  using Seen = uint8_t;  // A bit for each message.

  // The weights must be the only parameters.
  WlRules(Parameters& parameters, const Design& design);

  std::unique_ptr<Policy> make_policy(const Parameters& parameters) const;

  const Problem& problem() const { return problem_; }
  std::string_view message_name(size_t message) const;
  std::string_view state_name(size_t state) const;
  // The best next state for a vertex that sees one set of messages, or an edge that sees one at each end.
  uint32_t choice(const Parameters& parameters, std::span<const Seen> seen) const;

 private:
  class Runner;

  const Problem& problem_;
  rl::ColourPolicy colours_;
};

// The policy as a short list of rules, of which the first that fits applies. It is exact.
std::string rule_table(const WlRules& rules, const Parameters& parameters);

}  // namespace gander::learning::lcl
