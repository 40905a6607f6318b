#include "learning/graph/batch.hpp"

namespace gander::learning {

void GraphBatch::add(const Graph& graph) {
  const uint32_t first = node_count();
  std::vector<uint32_t> numbers(graph.id_bound());
  graph.for_each_node([&](Node node) {
    numbers[node] = node_count();
    labels.push_back(graph.label(node));
    sides.push_back(graph.side(node));
  });
  graph.for_each_node([&](Node node) {
    for (const Edge edge : graph.edges(node)) {
      neighbours.add(numbers[edge.neighbour]);
      edge_labels.push_back(edge.label);
    }
    neighbours.end_receiver();
  });
  members.add_receiver_of_range(first, node_count() - first);
}

}  // namespace gander::learning
