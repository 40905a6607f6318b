#include "learning/graph/graph.hpp"

#include <algorithm>

namespace gander::learning {

Node Graph::add_node(Label label, Side side) {
  const Node node = upcoming_node(0);
  if (unused_.empty()) {
    nodes_.emplace_back();
  } else {
    unused_.pop_back();
  }
  Record& record = nodes_[node];
  record.label = label;
  record.side = side;
  record.present = true;
  return node;
}

void Graph::add_edge(Node one, Node other, uint32_t label) {
  nodes_[one].edges.push_back({other, label});
  if (other != one) nodes_[other].edges.push_back({one, label});
}

void Graph::remove_node(Node node) {
  for (const Edge edge : nodes_[node].edges) {
    if (edge.neighbour == node) continue;
    // What was added last tends to be removed first.
    auto& theirs = nodes_[edge.neighbour].edges;
    *std::find_if(theirs.rbegin(), theirs.rend(), [&](Edge back) { return back.neighbour == node; }) =
        theirs.back();
    theirs.pop_back();
  }
  nodes_[node].edges.clear();
  nodes_[node].present = false;
  unused_.push_back(node);
}

void Graph::apply(const GraphEdit& edit) {
  for (const auto& [node, label] : edit.relabelled) nodes_[node].label = label;
  for (size_t number = 0; number < edit.added.size(); ++number) {
    const Node node = add_node(edit.added[number].label, edit.added[number].side);
    for (const Edge edge : edit.added_edges[number]) add_edge(node, edge.neighbour, edge.label);
  }
  for (const Node node : edit.removed) remove_node(node);
}

}  // namespace gander::learning
