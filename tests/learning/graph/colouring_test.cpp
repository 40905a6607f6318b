#include "learning/graph/colouring.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "learning/graph/generators.hpp"

namespace gander::learning {

TEST_CASE("greedy colourings are proper, also when stopped, and need at least a clique's colours") {
  StopSignal stop;
  stop.requested = true;
  for (uint64_t seed = 0; seed < 20; ++seed) {
    Random random(seed);
    const EdgeList graph = erdos_renyi(3 * seed, random.uniform(), random);
    for (const VertexColours& colours :
         {greedy_colouring(graph), greedy_colouring(graph, &stop), largest_first_colouring(graph)}) {
      CHECK(std::ranges::none_of(
          graph.edges, [&](WeightedEdge edge) { return colours[edge.one] == colours[edge.other]; }));
      CHECK(colour_count(colours) >= greedy_clique_size(graph));
      CHECK(colour_count(colours) <= graph.vertex_count);
    }
  }
}

TEST_CASE("a stopped greedy colouring takes the vertices as they come") {
  const EdgeList path{4, {{0, 2}, {2, 3}, {3, 1}}};
  StopSignal stop;
  CHECK(colour_count(greedy_colouring(path, &stop)) == 2);
  stop.requested = true;
  CHECK(greedy_colouring(path, &stop) == VertexColours{0, 0, 1, 2});
}

TEST_CASE("packing closes the gaps between colours, and leaves those past the bound") {
  VertexColours colours{4, 1, 9, 4};
  CHECK(pack_colours(colours, 5) == 2);
  CHECK(colours == VertexColours{0, 1, 9, 0});
}

}  // namespace gander::learning
