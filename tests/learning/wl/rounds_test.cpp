#include "learning/wl/rounds.hpp"

#include <doctest/doctest.h>

#include "base/random.hpp"
#include "learning/graph/batch.hpp"
#include "learning/wl/refinement.hpp"

namespace gander::learning {
namespace {

TEST_CASE("whole rounds over a batch give each graph the colours of its own refinement") {
  constexpr uint32_t kEdgeLabels = 3;
  for (uint64_t seed = 0; seed < 20; ++seed) {
    Random random(seed);
    const WlOptions options{.rounds = 3, .multiset = seed % 2 == 0};
    GraphBatch batch;
    std::vector<Colour> expected;
    for (int count = 0; count < 3; ++count) {
      Graph graph;
      const uint32_t size = 2 + random.below(40);
      for (uint32_t node = 0; node < size; ++node) graph.add_node(random.below(2));
      for (uint32_t node = 1; node < size; ++node) {
        graph.add_edge(Node{node}, Node{0}, random.below(kEdgeLabels));
        if (node > 1) graph.add_edge(Node{node}, Node{1 + random.below(node - 1)}, random.below(kEdgeLabels));
      }
      batch.add(graph);
      const ColourWeights none;
      const Refinement refinement(graph, options, none);
      graph.for_each_node([&](Node node) { expected.push_back(refinement.colour(node, options.rounds)); });
      CHECK(batch.members.starts.back() == expected.size());
    }
    Adjacency labelled = batch.neighbours;
    for (size_t edge = 0; edge < labelled.senders.size(); ++edge)
      labelled.senders[edge] = labelled.senders[edge] * kEdgeLabels + batch.edge_labels[edge];
    std::vector<Colour> colours(batch.node_count());
    std::ranges::transform(batch.labels, colours.begin(), colour_of_label);
    for (uint32_t round = 0; round < options.rounds; ++round)
      refine_round(labelled, kEdgeLabels, colours, std::vector(colours), options.multiset, colours);
    CHECK(colours == expected);
  }
}

}  // namespace
}  // namespace gander::learning
