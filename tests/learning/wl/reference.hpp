#pragma once

#include <set>
#include <vector>

#include "base/random.hpp"
#include "learning/wl/colour.hpp"

namespace gander::test {

// Seeds take turns between depths 0 to 4, sets and multisets, and alternating or not.
inline learning::WlOptions wl_options_of(uint64_t seed) {
  return {static_cast<uint32_t>(seed % 5), seed / 5 % 2 == 1, seed / 10 % 2 == 1};
}

// Full refinement, written as plainly as possible. By round and node.
inline std::vector<std::vector<learning::Colour>> plain_colours(const learning::Graph& graph,
                                                                const learning::WlOptions& options) {
  using namespace learning;
  std::vector rounds(options.rounds + 1, std::vector(graph.id_bound(), kNoColour));
  graph.for_each_node([&](Node node) { rounds[0][node] = colour_of_label(graph.label(node)); });
  std::vector<Colour> latest = rounds[0];
  for (uint32_t round = 1; round <= options.rounds; ++round) {
    const std::vector<Colour> before = latest;
    graph.for_each_node([&](Node node) {
      if (options.alternate && graph.side(node) != (round % 2 == 1 ? Side::entity : Side::relation)) return;
      std::set<uint64_t> seen;
      uint64_t sum = 0;
      for (const Edge edge : graph.edges(node)) {
        const uint64_t message = message_of(before[edge.neighbour], edge.label);
        if (seen.insert(message).second || options.multiset) sum += message;
      }
      latest[node] = rounds[round][node] = refined_colour(before[node], sum);
    });
  }
  return rounds;
}

inline int64_t plain_score(const learning::Graph& graph, const learning::WlOptions& options,
                           const learning::ColourWeights& weights) {
  int64_t score = 0;
  for (const auto& round : plain_colours(graph, options)) {
    for (const learning::Colour colour : round) {
      if (const auto found = weights.find(colour); found != weights.end()) score += found->second;
    }
  }
  return score;
}

}  // namespace gander::test
