#pragma once

#include <cstdint>

#include "base/random.hpp"
#include "learning/graph/edge_list.hpp"

// Seeded families of simple graphs with weights of 1. Each takes time linear in the size of its result.
// Impossible or oversized requests throw an `Error` of bad usage.
namespace gander::learning {

// G(n, p): each pair of vertices is joined with this probability.
EdgeList erdos_renyi(uint32_t vertices, double probability, Random& random);

// G(n, p), drawn again until it is connected. Where that is too unlikely, the parts of one draw are joined
// by one random edge each.
EdgeList connected_erdos_renyi(uint32_t vertices, double probability, Random& random);

// Starts from a star. Each further vertex joins `links` earlier ones, drawn in proportion to their degrees.
EdgeList barabasi_albert(uint32_t vertices, uint32_t links, Random& random);

// Random points in the unit square, joined if they are at most `radius` apart.
EdgeList geometric(uint32_t vertices, double radius, Random& random);

// Uniform among all trees on these vertices.
EdgeList random_tree(uint32_t vertices, Random& random);

EdgeList grid(uint32_t rows, uint32_t columns);

// Every vertex has this degree. A circulant graph mixed by random edge swaps, so close to uniform.
EdgeList random_regular(uint32_t vertices, uint32_t degree, Random& random);

}  // namespace gander::learning
