#include "learning/graph/generators.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "base/error.hpp"

namespace gander::learning {
namespace {

std::set<uint64_t> keys_of(const EdgeList& graph) {
  std::set<uint64_t> keys;
  for (const WeightedEdge& edge : graph.edges) {
    if (edge.one != edge.other && std::max(edge.one, edge.other) < graph.vertex_count)
      keys.insert(edge.key());
  }
  REQUIRE(keys.size() == graph.edges.size());
  return keys;
}

bool is_connected(const EdgeList& graph) {
  return graph.components() == std::vector<uint32_t>(graph.vertex_count);
}

}  // namespace

TEST_CASE("G(n, p) joins every pair equally often") {
  Random random(1);
  std::map<uint64_t, int> counts;
  for (int draw = 0; draw < 4000; ++draw) {
    for (const uint64_t key : keys_of(erdos_renyi(5, 0.3, random))) ++counts[key];
  }
  CHECK(counts.size() == 10);
  for (const auto& [key, count] : counts) CHECK(std::abs(count - 1200) < 120);
  CHECK(erdos_renyi(9, 0, random).edges.empty());
  CHECK(keys_of(erdos_renyi(9, 1, random)).size() == 36);
  CHECK(erdos_renyi(10'000'000, 1e-12, random).edges.size() < 100);
}

TEST_CASE("generated graphs are simple and have their family's shape") {
  Random random(2);
  for (const uint32_t size : {1, 2, 7, 40, 300}) {
    for (const double probability : {0.0, 0.01, 0.2}) {
      const EdgeList graph = connected_erdos_renyi(size, probability, random);
      CHECK(keys_of(graph).size() >= size - 1);
      CHECK(is_connected(graph));
    }
    const EdgeList tree = random_tree(size, random);
    CHECK(keys_of(tree).size() == size - 1);
    CHECK(is_connected(tree));
    const uint32_t links = std::min(3U, size - 1);
    CHECK(keys_of(barabasi_albert(size, 3, random)).size() == links * (size - links));
    CHECK(keys_of(grid(3, size)).size() == 3 * (size - 1) + 2 * size);
    const EdgeList regular = random_regular(2 * size + 2, 3, random);
    CHECK(keys_of(regular).size() == 3 * size + 3);
    CHECK(regular.degrees() == std::vector<uint32_t>(2 * size + 2, 3));
  }
  CHECK_THROWS_AS(random_regular(5, 3, random), Error);
  CHECK_THROWS_AS(erdos_renyi(1'000'000, 0.5, random), Error);
}

TEST_CASE("random trees are uniform") {
  Random random(3);
  std::map<std::set<uint64_t>, int> counts;
  for (int draw = 0; draw < 4800; ++draw) ++counts[keys_of(random_tree(4, random))];
  CHECK(counts.size() == 16);
  for (const auto& [tree, count] : counts) CHECK(std::abs(count - 300) < 70);
}

TEST_CASE("a geometric graph joins exactly the points that are close") {
  for (const double radius : {0.02, 0.13, 0.7, 2.0}) {
    Random random(4);
    Random again = random;
    std::vector<std::array<double, 2>> points;
    std::set<uint64_t> close;
    for (uint32_t vertex = 0; vertex < 150; ++vertex) {
      points.push_back({again.uniform(), again.uniform()});
      for (uint32_t other = 0; other < vertex; ++other) {
        const double distance =
            std::hypot(points[vertex][0] - points[other][0], points[vertex][1] - points[other][1]);
        if (distance <= radius) close.insert(WeightedEdge{vertex, other}.key());
      }
    }
    CHECK(keys_of(geometric(150, radius, random)) == close);
  }
}

TEST_CASE("an edge list converts to lists of neighbours and to components") {
  const EdgeList path{4, {{2, 0, -3}, {0, 1}}};
  std::vector<uint32_t> edges;
  const Adjacency lists = path.to_adjacency(&edges);
  CHECK(lists.starts == std::vector<uint32_t>{0, 2, 3, 4, 4});
  CHECK(lists.senders == std::vector<uint32_t>{2, 1, 0, 0});
  CHECK(edges == std::vector<uint32_t>{0, 1, 1, 0});
  CHECK(path.components() == std::vector<uint32_t>{0, 0, 0, 1});
}

}  // namespace gander::learning
