#include "learning/csp/problem/graph_problems.hpp"

#include <algorithm>
#include <utility>

#include "learning/csp/problem/builder.hpp"

namespace gander::csp {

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

}  // namespace gander::csp
