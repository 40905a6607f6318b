#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include <array>
#include <cstdint>

#include "base/hash.hpp"
#include "learning/graph/graph.hpp"

// Weisfeiler-Leman colour refinement. In round 0 a node's colour is its label. Each later round gives it a
// colour made of its own and of the messages, pairs of colour and edge label, that its neighbours send.
namespace gander::learning {

// A hash of what the colour is made of, so that it is the same in every graph and needs no table.
using Colour = uint64_t;
inline constexpr Colour kNoColour = 0;

using ColourWeights = boost::unordered_flat_map<Colour, int64_t, Prehashed>;

struct WlOptions {
  uint32_t rounds = 1;
  bool multiset = false;  // Otherwise a repeated message counts once.
  // Odd rounds recolour only entities and even rounds only relations, which halves the work. This needs a
  // bipartite graph in which no relation has two edges with the same label.
  bool alternate = false;

  bool recolours(Side side, uint32_t round) const {
    return !alternate || round == 0 || (side == Side::entity) == (round % 2 == 1);
  }
  // The round of the colour that a node had before `round`.
  uint32_t previous(uint32_t round) const { return alternate && round > 1 ? round - 2 : round - 1; }

  bool operator==(const WlOptions&) const = default;
};

constexpr Colour colour_of_label(Label label) {
  return combine(0, label);
}

inline constexpr auto kEdgeFactors = [] {
  std::array<uint64_t, 8> factors{};
  for (size_t label = 0; label < factors.size(); ++label) factors[label] = combine(1, label) | 1;
  return factors;
}();

// Colours are well mixed already, so an odd factor for each label is enough.
constexpr uint64_t message_of(Colour sender, uint32_t edge_label) {
  return sender * (edge_label < kEdgeFactors.size() ? kEdgeFactors[edge_label] : combine(1, edge_label) | 1);
}

// Messages are summed, so that one can be replaced without reading the others.
constexpr Colour refined_colour(Colour own, uint64_t message_sum) {
  return combine(own, message_sum);
}

}  // namespace gander::learning
