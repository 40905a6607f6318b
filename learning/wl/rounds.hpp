#pragma once

#include <cstdint>
#include <span>

#include "learning/graph/adjacency.hpp"
#include "learning/wl/colour.hpp"

namespace gander::learning {

// One whole round of refinement, for graphs in which much changes at each step. It gives the colours that
// `Refinement` would. A sender's number is `node * edge_labels + label`, and `heard` has the nodes' colours.
// `refined` may be the same as `own`, but not as `heard`.
void refine_round(const Adjacency& adjacency, uint32_t edge_labels, std::span<const Colour> own,
                  std::span<const Colour> heard, bool multiset, std::span<Colour> refined);

}  // namespace gander::learning
