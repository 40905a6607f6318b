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

}  // namespace gander::csp
