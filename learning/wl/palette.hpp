#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include <cstdint>
#include <span>
#include <vector>

#include "base/function_ref.hpp"
#include "learning/wl/refinement.hpp"

namespace gander::learning {

// Numbers colours, and remembers what each is made of. A colour's parts have smaller numbers than it has.
class Palette {
 public:
  static constexpr uint32_t kUnknown = UINT32_MAX;

  struct Message {
    uint32_t colour;
    uint32_t edge_label;
    uint32_t count;  // Always 1 for set colours.

    auto operator<=>(const Message&) const = default;
  };
  struct Definition {
    uint32_t round = 0;
    Label label = 0;   // In round 0.
    uint32_t own = 0;  // In later rounds, with the messages.
    std::vector<Message> messages;
  };

  size_t size() const { return definitions_.size(); }
  const Definition& definition(uint32_t number) const { return definitions_[number]; }
  Colour colour(uint32_t number) const { return colours_[number]; }
  uint32_t find(Colour colour) const {
    const auto found = numbers_.find(colour);
    return found == numbers_.end() ? kUnknown : found->second;
  }

  // Returns the colour's number, which is an old one if it was known.
  uint32_t add(Definition definition);
  // Adds the colour of one node in one round. `number_of` gives the numbers of colours in earlier rounds.
  uint32_t add_colour_of(const Refinement& refinement, Node node, uint32_t round,
                         FunctionRef<uint32_t(Node, uint32_t)> number_of);
  // Adds every colour that the graph has now.
  void add_all(const Refinement& refinement);

  // The wanted colours with all their parts. `kept` gets their numbers here, in their new order.
  Palette subset(std::vector<bool> wanted, std::vector<uint32_t>& kept) const;

 private:
  std::vector<Definition> definitions_;
  std::vector<Colour> colours_;
  boost::unordered_flat_map<Colour, uint32_t, Prehashed> numbers_;
  std::vector<Message> messages_;
};

}  // namespace gander::learning
