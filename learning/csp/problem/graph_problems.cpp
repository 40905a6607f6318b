#include "learning/csp/problem/graph_problems.hpp"

#include <algorithm>
#include <numeric>
#include <queue>
#include <tuple>
#include <vector>

#include "learning/csp/problem/builder.hpp"

namespace gander::csp {
namespace {

std::vector<std::vector<uint32_t>> neighbours_of(const learning::EdgeList& graph) {
  std::vector<std::vector<uint32_t>> neighbours(graph.vertex_count);
  for (const auto& edge : graph.edges) {
    neighbours[edge.one].push_back(edge.other);
    neighbours[edge.other].push_back(edge.one);
  }
  return neighbours;
}

}  // namespace

Problem cut_problem(const learning::EdgeList& graph) {
  ProblemBuilder builder;
  builder.add_variables(graph.vertex_count, 2);
  for (const auto& edge : graph.edges) {
    if (edge.weight > 0) builder.add_not_equal(edge.one, edge.other, edge.weight);
    if (edge.weight < 0) builder.add_equal(edge.one, edge.other, -int64_t{edge.weight});
  }
  return std::move(builder).build();
}

int64_t cut_bound(const learning::EdgeList& graph) {
  int64_t bound = 0;
  for (const auto& edge : graph.edges) bound += std::max(edge.weight, 0);
  return bound;
}

Problem colouring_problem(const learning::EdgeList& graph, uint32_t colours) {
  ProblemBuilder builder;
  builder.add_variables(graph.vertex_count, std::max(colours, 1U));
  for (const auto& edge : graph.edges) builder.add_not_equal(edge.one, edge.other);
  return std::move(builder).build();
}

Assignment greedy_colouring(const learning::EdgeList& graph) {
  const auto neighbours = neighbours_of(graph);
  Assignment colouring(graph.vertex_count, kAnyChoice);
  std::vector<std::vector<Choice>> seen(graph.vertex_count);  // Sorted.
  std::priority_queue<std::tuple<uint32_t, uint32_t, uint32_t>> queue;
  const auto enqueue = [&](uint32_t vertex) {
    queue.emplace(seen[vertex].size(), neighbours[vertex].size(), vertex);
  };
  for (uint32_t vertex = 0; vertex < graph.vertex_count; ++vertex) enqueue(vertex);
  while (!queue.empty()) {
    const uint32_t vertex = std::get<2>(queue.top());
    queue.pop();
    if (colouring[vertex] != kAnyChoice) continue;
    Choice colour = 0;
    while (colour < seen[vertex].size() && seen[vertex][colour] == colour) ++colour;
    colouring[vertex] = colour;
    for (const uint32_t other : neighbours[vertex]) {
      if (colouring[other] != kAnyChoice) continue;
      const auto place = std::ranges::lower_bound(seen[other], colour);
      if (place != seen[other].end() && *place == colour) continue;
      seen[other].insert(place, colour);
      enqueue(other);
    }
  }
  return colouring;
}

uint32_t colour_count(const Assignment& colouring) {
  return colouring.empty() ? 0 : std::ranges::max(colouring) + 1;
}

uint32_t greedy_clique_size(const learning::EdgeList& graph) {
  constexpr size_t kMaxWork = 2'000'000;
  const auto neighbours = neighbours_of(graph);
  const auto degree = [&](uint32_t vertex) { return neighbours[vertex].size(); };
  std::vector<uint32_t> starts(graph.vertex_count);
  std::iota(starts.begin(), starts.end(), 0);
  std::ranges::stable_sort(starts, std::greater(), degree);
  std::vector<size_t> marks(graph.vertex_count);
  size_t work = 0;
  uint32_t best = 0;
  for (const uint32_t start : starts) {
    if (degree(start) < best || work > kMaxWork) break;
    uint32_t size = 1;
    for (auto candidates = neighbours[start]; !candidates.empty(); ++size) {
      const uint32_t next = std::ranges::max(candidates, {}, degree);
      work += degree(next) + candidates.size();
      for (const uint32_t other : neighbours[next]) marks[other] = work;
      std::erase_if(candidates, [&](uint32_t other) { return marks[other] != work; });
    }
    best = std::max(best, size);
  }
  return best;
}

}  // namespace gander::csp
