#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "learning/graph/adjacency.hpp"

namespace gander::learning {

inline constexpr uint32_t kMaxVertices = 50'000'000;
inline constexpr uint32_t kMaxEdges = 200'000'000;

struct WeightedEdge {
  uint32_t one;
  uint32_t other;
  int32_t weight = 1;

  // The same for both orders of the ends.
  uint64_t key() const { return one < other ? uint64_t{one} << 32 | other : uint64_t{other} << 32 | one; }
  bool operator==(const WeightedEdge&) const = default;
};

// An undirected graph on the vertices from 0, as files and generators give it. Those of the readers and
// generators are simple: they have no self-loops and no repeated edges.
struct EdgeList {
  uint32_t vertex_count = 0;
  std::vector<WeightedEdge> edges;
  std::vector<std::string> names;  // Empty if the vertices are just numbered, which users do from 1.

  std::string name(uint32_t vertex) const {
    return names.empty() ? std::to_string(vertex + 1) : names[vertex];
  }
  std::vector<uint32_t> degrees() const;
  // The connected part that each vertex is in. Parts are numbered in the order of their first vertices.
  std::vector<uint32_t> components() const;

  // Each vertex's neighbours, without weights. `edge_numbers` gets the edge that leads to each.
  Adjacency to_adjacency(std::vector<uint32_t>* edge_numbers = nullptr) const;
};

}  // namespace gander::learning
