#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "learning/graph/adjacency.hpp"
#include "learning/lcl/design.hpp"
#include "learning/lcl/frontier.hpp"

namespace gander::learning::lcl {

// What a vertex shows, or what an edge shows at one end. A final agent shows only its state.
struct Look {
  uint16_t level = 0;  // Of its cell: see cells.hpp.
  uint8_t state = 0;
  // For edges between vertices with a palette: both ends are offered the same colour. For edges that are
  // agents with scaled cells: another at this end has the same level, which a maximum over them would hide.
  bool clashes = false;
};

// What the agents see in one round. A vertex's outlook is its own look with the set of its neighbours' and
// edges' looks: its WL colour after one round. Vertices with the same outlook share an entry, so a policy
// scores far fewer of them than a huge graph has vertices.
struct Sight {
  struct EdgeEnd {
    uint32_t outlook;
    uint32_t edge_look;
  };

  std::vector<Look> vertex_looks;
  std::vector<Look> edge_looks;

  std::vector<uint32_t> own;   // For each outlook, the vertex's look.
  Adjacency heard;             // For each outlook, the looks of the neighbours...
  std::vector<uint32_t> over;  // ...and for each of those, the look of the edge between.

  std::vector<uint32_t> outlook_of;           // For each vertex of the frontier.
  std::vector<std::array<EdgeEnd, 2>> edges;  // For each of its edges, if edges act.

  // Puts another round's after this one, so that one pass of a network serves a whole episode.
  void append(const Sight& next);
};

Sight observe(const Frontier& frontier, const Design& design);

}  // namespace gander::learning::lcl
