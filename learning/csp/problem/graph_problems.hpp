#pragma once

#include <cstdint>

#include "learning/csp/problem/problem.hpp"
#include "learning/graph/edge_list.hpp"

// Each vertex is a variable, and each edge a constraint.
namespace gander::csp {

// The weight of a cut is `cut_bound(graph)` less the cost of its assignment.
Problem cut_problem(const learning::EdgeList& graph);
int64_t cut_bound(const learning::EdgeList& graph);

Problem colouring_problem(const learning::EdgeList& graph, uint32_t colours);

// A proper colouring by Brelaz's rule: next comes the vertex that sees the most colours.
Assignment greedy_colouring(const learning::EdgeList& graph);
// One more than the highest colour.
uint32_t colour_count(const Assignment& colouring);

// The size of a clique that is found greedily. No colouring has fewer colours.
uint32_t greedy_clique_size(const learning::EdgeList& graph);

}  // namespace gander::csp
