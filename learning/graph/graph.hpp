#pragma once

#include <boost/container/small_vector.hpp>

#include <cstdint>
#include <span>
#include <vector>

#include "base/jagged.hpp"

namespace gander::learning {

enum Node : uint32_t {};
inline constexpr Node kNoNode{UINT32_MAX};

// What a node is, before its neighbours are considered. Any numbering or hash will do.
using Label = uint64_t;

// In a bipartite graph, the side that a node is on. Other graphs have entities only.
enum class Side : uint8_t { entity, relation };

struct Edge {
  Node neighbour;
  uint32_t label;
};

// A small change to a graph. It names a node at most once, and joins new nodes only to nodes that stay.
struct GraphEdit {
  struct Relabelling {
    Node node;
    Label label;
  };
  struct Addition {
    Label label;
    Side side;
  };

  std::vector<Node> removed;
  std::vector<Relabelling> relabelled;
  std::vector<Addition> added;
  Jagged<Edge> added_edges;  // One list for each addition.

  void clear() {
    removed.clear();
    relabelled.clear();
    added.clear();
    added_edges.clear();
  }
};

// An undirected graph with labels on nodes and edges. The ids of removed nodes are used again.
class Graph {
 public:
  // One more than the largest id ever used.
  size_t id_bound() const { return nodes_.size(); }
  bool contains(Node node) const { return nodes_[node].present; }
  Label label(Node node) const { return nodes_[node].label; }
  Side side(Node node) const { return nodes_[node].side; }
  std::span<const Edge> edges(Node node) const {
    return {nodes_[node].edges.data(), nodes_[node].edges.size()};
  }

  template <class Visit>
  void for_each_node(const Visit& visit) const {
    for (uint32_t id = 0; id < nodes_.size(); ++id) {
      if (nodes_[id].present) visit(Node{id});
    }
  }

  Node add_node(Label label, Side side = Side::entity);
  void add_edge(Node one, Node other, uint32_t label);

  // The id that the next edit's addition of this number will get.
  Node upcoming_node(size_t number) const {
    if (number < unused_.size()) return unused_[unused_.size() - 1 - number];
    return Node{static_cast<uint32_t>(nodes_.size() + number - unused_.size())};
  }
  void apply(const GraphEdit& edit);

 private:
  struct Record {
    Label label = 0;
    Side side = Side::entity;
    bool present = false;
    boost::container::small_vector<Edge, 3> edges;
  };

  void remove_node(Node node);

  std::vector<Record> nodes_;
  std::vector<Node> unused_;
};

}  // namespace gander::learning
