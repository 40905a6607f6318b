#include "learning/graph/colouring.hpp"

#include <algorithm>
#include <numeric>
#include <queue>
#include <ranges>
#include <tuple>

#include "learning/graph/lists.hpp"

namespace gander::learning {
namespace {

constexpr uint32_t kUncoloured = UINT32_MAX;

std::vector<uint32_t> by_falling_degree(const Adjacency& neighbours) {
  std::vector<uint32_t> vertices(neighbours.size());
  std::iota(vertices.begin(), vertices.end(), 0);
  std::ranges::stable_sort(vertices, std::greater(),
                           [&](uint32_t vertex) { return senders_of(neighbours, vertex).size(); });
  return vertices;
}

// Gives each vertex that has no colour yet the lowest that its neighbours leave free.
template <class Order>
void fit_first(const Adjacency& neighbours, const Order& order, VertexColours& colours) {
  std::vector<uint32_t> taken_for(colours.size(), kUncoloured);
  for (const uint32_t vertex : order) {
    if (colours[vertex] != kUncoloured) continue;
    for (const uint32_t other : senders_of(neighbours, vertex)) {
      if (colours[other] != kUncoloured) taken_for[colours[other]] = vertex;
    }
    uint32_t colour = 0;
    while (taken_for[colour] == vertex) ++colour;
    colours[vertex] = colour;
  }
}

}  // namespace

VertexColours greedy_colouring(const EdgeList& graph, const StopSignal* stop) {
  const Adjacency neighbours = graph.to_adjacency();
  VertexColours colours(graph.vertex_count, kUncoloured);
  std::vector<std::vector<uint32_t>> seen(graph.vertex_count);  // Sorted.
  std::priority_queue<std::tuple<uint32_t, uint32_t, uint32_t>> queue;
  const auto enqueue = [&](uint32_t vertex) {
    queue.emplace(seen[vertex].size(), senders_of(neighbours, vertex).size(), vertex);
  };
  for (uint32_t vertex = 0; vertex < graph.vertex_count; ++vertex) enqueue(vertex);
  Budget budget(Budget::kUnlimited, stop);
  // A vertex is queued anew whenever it sees another colour, so most entries are stale by the end.
  for (uint32_t left = graph.vertex_count; left > 0 && !budget.exhausted();) {
    const uint32_t vertex = std::get<2>(queue.top());
    queue.pop();
    if (colours[vertex] != kUncoloured) continue;
    uint32_t colour = 0;
    while (colour < seen[vertex].size() && seen[vertex][colour] == colour) ++colour;
    colours[vertex] = colour;
    --left;
    for (const uint32_t other : senders_of(neighbours, vertex)) {
      if (colours[other] != kUncoloured) continue;
      const auto place = std::ranges::lower_bound(seen[other], colour);
      if (place != seen[other].end() && *place == colour) continue;
      seen[other].insert(place, colour);
      enqueue(other);
    }
    budget.spend(10 + senders_of(neighbours, vertex).size());
  }
  fit_first(neighbours, std::views::iota(0U, graph.vertex_count), colours);
  return colours;
}

VertexColours largest_first_colouring(const EdgeList& graph) {
  const Adjacency neighbours = graph.to_adjacency();
  VertexColours colours(graph.vertex_count, kUncoloured);
  fit_first(neighbours, by_falling_degree(neighbours), colours);
  return colours;
}

uint32_t greedy_clique_size(const EdgeList& graph) {
  constexpr size_t kMaxWork = 2'000'000;
  const Adjacency neighbours = graph.to_adjacency();
  const auto degree = [&](uint32_t vertex) { return senders_of(neighbours, vertex).size(); };
  std::vector<size_t> marks(graph.vertex_count);
  std::vector<uint32_t> candidates;
  size_t work = 0;
  uint32_t best = 0;
  for (const uint32_t start : by_falling_degree(neighbours)) {
    if (degree(start) < best || work > kMaxWork) break;
    const auto around = senders_of(neighbours, start);
    uint32_t size = 1;
    for (candidates.assign(around.begin(), around.end()); !candidates.empty(); ++size) {
      const uint32_t next = std::ranges::max(candidates, {}, degree);
      work += degree(next) + candidates.size();
      for (const uint32_t other : senders_of(neighbours, next)) marks[other] = work;
      std::erase_if(candidates, [&](uint32_t other) { return marks[other] != work; });
    }
    best = std::max(best, size);
  }
  return best;
}

uint32_t colour_count(std::span<const uint32_t> colours) {
  return colours.empty() ? 0 : std::ranges::max(colours) + 1;
}

uint32_t pack_colours(std::span<uint32_t> colours, uint32_t bound) {
  std::vector<uint32_t> packed(bound, kUncoloured);
  uint32_t count = 0;
  for (uint32_t& colour : colours) {
    if (colour >= bound) continue;
    if (packed[colour] == kUncoloured) packed[colour] = count++;
    colour = packed[colour];
  }
  return count;
}

}  // namespace gander::learning
