#include "learning/graph/generators.hpp"

#include <fmt/core.h>
#include <boost/unordered/unordered_flat_set.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>
#include <vector>

#include "base/error.hpp"

namespace gander::learning {
namespace {

EdgeList with_room_for(double vertices, double edges) {
  if (vertices > kMaxVertices || edges > kMaxEdges) {
    throw Error(ExitCode::bad_usage,
                fmt::format("a graph of {:.0f} vertices and about {:.0f} edges is over the limit of {} "
                            "vertices and {} edges",
                            vertices, edges, kMaxVertices, kMaxEdges));
  }
  EdgeList graph{static_cast<uint32_t>(vertices)};
  graph.edges.reserve(static_cast<size_t>(edges));
  return graph;
}

double pair_count(double vertices) {
  return std::max(0.0, vertices * (vertices - 1) / 2);
}

}  // namespace

// Jumps over the pairs that get no edge, as Batagelj and Brandes do.
EdgeList erdos_renyi(uint32_t vertices, double probability, Random& random) {
  probability = std::clamp(probability, 0.0, 1.0);
  EdgeList graph = with_room_for(vertices, pair_count(vertices) * probability);
  if (probability == 0) return graph;
  const double log_miss = std::log1p(-probability);
  uint64_t lower = 0;
  for (uint32_t higher = 1; higher < vertices; ++lower) {
    lower += static_cast<uint64_t>(std::min(std::log1p(-random.uniform()) / log_miss, 1e18));
    while (higher < vertices && lower >= higher) lower -= higher++;
    if (higher < vertices) graph.edges.push_back({static_cast<uint32_t>(lower), higher});
  }
  return graph;
}

EdgeList connected_erdos_renyi(uint32_t vertices, double probability, Random& random) {
  // About this many vertices have no edge. With more than a few, drawing again is hopeless.
  const double isolated = vertices * std::pow(1 - std::clamp(probability, 0.0, 1.0), vertices - 1.0);
  EdgeList graph;
  std::vector<uint32_t> parts;
  for (int draws = isolated > 8 ? 1 : 100; draws > 0; --draws) {
    graph = erdos_renyi(vertices, probability, random);
    parts = graph.components();
    if (std::ranges::all_of(parts, [](uint32_t part) { return part == 0; })) return graph;
  }
  uint32_t joined = 1;
  for (uint32_t vertex = 1; vertex < vertices; ++vertex) {
    if (parts[vertex] < joined) continue;
    graph.edges.push_back({random.below(vertex), vertex});
    ++joined;
  }
  return graph;
}

EdgeList barabasi_albert(uint32_t vertices, uint32_t links, Random& random) {
  links = std::min(links, std::max(vertices, 1U) - 1);
  EdgeList graph = with_room_for(vertices, static_cast<double>(vertices - links) * links);
  for (uint32_t leaf = 1; leaf <= links; ++leaf) graph.edges.push_back({0, leaf});
  std::vector<uint32_t> last_joined_to(vertices);
  for (uint32_t vertex = links + 1; vertex < vertices; ++vertex) {
    const size_t earlier = graph.edges.size();
    while (graph.edges.size() < earlier + links) {
      const WeightedEdge edge = graph.edges[random.below(earlier)];
      const uint32_t end = random.chance(0.5) ? edge.one : edge.other;
      if (std::exchange(last_joined_to[end], vertex) != vertex) graph.edges.push_back({end, vertex});
    }
  }
  return graph;
}

EdgeList geometric(uint32_t vertices, double radius, Random& random) {
  const double share = std::min(1.0, std::numbers::pi * radius * radius);
  EdgeList graph = with_room_for(vertices, pair_count(vertices) * share);
  // Cells at least one radius wide, so that a point's neighbours are in the nine round it.
  const int side = static_cast<int>(std::clamp(1 / radius, 1.0, std::sqrt(vertices) + 1));
  struct Point {
    double x, y;
    uint32_t vertex;
  };
  std::vector<std::vector<Point>> cells(static_cast<size_t>(side) * side);
  for (uint32_t vertex = 0; vertex < vertices; ++vertex) {
    const Point point{random.uniform(), random.uniform(), vertex};
    const int column = static_cast<int>(point.x * side);
    const int row = static_cast<int>(point.y * side);
    for (int y = std::max(row - 1, 0); y <= std::min(row + 1, side - 1); ++y) {
      for (int x = std::max(column - 1, 0); x <= std::min(column + 1, side - 1); ++x) {
        for (const Point& near : cells[y * side + x]) {
          const double across = near.x - point.x;
          const double down = near.y - point.y;
          if (across * across + down * down <= radius * radius) graph.edges.push_back({near.vertex, vertex});
        }
      }
    }
    cells[row * side + column].push_back(point);
  }
  return graph;
}

// Aldous's construction: a random walk on the complete graph, with its revisits skipped.
EdgeList random_tree(uint32_t vertices, Random& random) {
  EdgeList graph = with_room_for(vertices, vertices);
  std::vector<uint32_t> order(vertices);
  std::iota(order.begin(), order.end(), 0);
  random.shuffle(order);
  for (uint32_t step = 1; step < vertices; ++step) {
    graph.edges.push_back({order[std::min(random.below(vertices), step - 1)], order[step]});
  }
  return graph;
}

EdgeList grid(uint32_t rows, uint32_t columns) {
  const double vertices = static_cast<double>(rows) * columns;
  EdgeList graph = with_room_for(vertices, 2 * vertices);
  for (uint32_t vertex = 0; vertex < graph.vertex_count; ++vertex) {
    if (vertex % columns > 0) graph.edges.push_back({vertex - 1, vertex});
    if (vertex >= columns) graph.edges.push_back({vertex - columns, vertex});
  }
  return graph;
}

EdgeList random_regular(uint32_t vertices, uint32_t degree, Random& random) {
  if (degree >= vertices || (vertices % 2 == 1 && degree % 2 == 1)) {
    throw Error(ExitCode::bad_usage,
                fmt::format("no graph of {} vertices has degree {} everywhere", vertices, degree));
  }
  EdgeList graph = with_room_for(vertices, static_cast<double>(vertices) * degree / 2);
  auto& edges = graph.edges;
  for (uint32_t vertex = 0; vertex < vertices; ++vertex) {
    for (uint32_t step = 1; step <= degree / 2; ++step) edges.push_back({vertex, (vertex + step) % vertices});
    if (degree % 2 == 1 && vertex < vertices / 2) edges.push_back({vertex, vertex + vertices / 2});
  }
  boost::unordered_flat_set<uint64_t> present;
  for (const WeightedEdge& edge : edges) present.insert(edge.key());
  constexpr size_t kSwapsPerEdge = 8;
  for (size_t attempt = 0; attempt < kSwapsPerEdge * edges.size(); ++attempt) {
    WeightedEdge& first = edges[attempt % edges.size()];
    WeightedEdge& second = edges[random.below(edges.size())];
    if (random.chance(0.5)) std::swap(second.one, second.other);
    const WeightedEdge new_first{first.one, second.other};
    const WeightedEdge new_second{second.one, first.other};
    const auto is_free = [&](WeightedEdge edge) {
      return edge.one != edge.other && !present.contains(edge.key());
    };
    if (!is_free(new_first) || !is_free(new_second)) continue;
    present.erase(std::exchange(first, new_first).key());
    present.erase(std::exchange(second, new_second).key());
    present.insert({new_first.key(), new_second.key()});
  }
  return graph;
}

}  // namespace gander::learning
