#pragma once

#include <cstdint>
#include <vector>

#include "learning/graph/adjacency.hpp"
#include "learning/graph/graph.hpp"

namespace gander::learning {

// Several graphs side by side, with their nodes numbered through, so that one pass of a network serves all.
struct GraphBatch {
  std::vector<Label> labels;
  std::vector<Side> sides;
  Adjacency neighbours;
  std::vector<uint32_t> edge_labels;  // One for each of the neighbours.
  Adjacency members;                  // The nodes of each graph, for pooling.

  size_t node_count() const { return labels.size(); }
  size_t graph_count() const { return members.size(); }
  void add(const Graph& graph);
};

}  // namespace gander::learning
