#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "learning/graph/edge_list.hpp"

// Proper vertex colourings, with colours from 0.
namespace gander::learning {

using VertexColours = std::vector<uint32_t>;

// Brelaz's rule: next comes the vertex that sees the most colours. Once `stop` is raised, the rest are
// coloured as they come, which takes one pass over the edges.
VertexColours greedy_colouring(const EdgeList& graph, const StopSignal* stop = nullptr);
// The plainer rule that takes the vertices by falling degree.
VertexColours largest_first_colouring(const EdgeList& graph);

// The size of a clique that is found greedily. No colouring has fewer colours.
uint32_t greedy_clique_size(const EdgeList& graph);

// One more than the highest colour.
uint32_t colour_count(std::span<const uint32_t> colours);
// Renumbers the colours below `bound` in the order of their first use, and returns how many there are.
uint32_t pack_colours(std::span<uint32_t> colours, uint32_t bound);

}  // namespace gander::learning
