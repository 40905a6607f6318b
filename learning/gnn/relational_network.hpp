#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include <optional>
#include <span>
#include <vector>

#include "learning/gnn/layers.hpp"
#include "learning/wl/palette.hpp"

namespace gander::learning {

// What the receivers of one round hear. Senders are numbered within their own rounds.
struct Inbox {
  Adjacency own;       // For each receiver, what its earlier self offers it.
  Adjacency by_label;  // A list for each receiver and each edge label that it has.
  Adjacency lists;     // For each receiver, its lists.

  size_t size() const { return own.size(); }
  void clear();
};

// The rows of each round, and how they are pooled. A row may stand for a node, or for all nodes of one
// colour.
struct Circuit {
  Adjacency symbols;           // For round 0.
  std::vector<Inbox> inboxes;  // For the later rounds.
  // For each round, the rows that each score sums, with their counts as weights.
  std::vector<Adjacency> pools;
};

// The colours of round 0, in the palette's order.
std::vector<Colour> first_colours(const Palette& palette);

// A GNN that gives a graph with labelled nodes and edges a score. A layer is the ReLU of a node's own
// transformed embedding plus, summed over edge labels, the reduction of its transformed neighbours. So nodes
// of equal WL colour have equal embeddings: set colours suffice for a maximum, and multiset colours for a sum
// or a mean.
class RelationalNetwork {
 public:
  struct Shape {
    WlOptions wl;  // A layer for each round.
    size_t width = 32;
    uint32_t edge_labels = 1;  // Edges with higher labels are ignored.
    Reduce reduce = Reduce::max;
    // Either a perceptron reads the sum of the last embeddings, or each node adds a number in each round.
    // Only the second keeps its meaning in graphs far larger than those it was trained on.
    bool has_head = false;
  };
  struct Pass {
    std::vector<Tensor> contributions;  // By round. None for a round that is not pooled.
    Tensor scores;
  };

  // Nodes may have other labels than those of these colours, but all others look alike.
  RelationalNetwork(const Shape& shape, std::span<const Colour> first_colours, uint64_t seed = 0);

  const Shape& shape() const { return shape_; }
  Parameters& parameters() { return parameters_; }
  const Parameters& parameters() const { return parameters_; }

  // These add a receiver to a circuit. The messages must be sorted by their edge labels.
  void add_symbols(Colour first_colour, Adjacency& symbols) const;
  void add_receiver(uint32_t own, std::span<const Palette::Message> messages, Inbox& inbox) const;

  Pass run(Engine& engine, const Circuit& circuit) const;

  // The steps of `run`, for those who keep their results.
  Tensor encode(Engine& engine, const Adjacency& symbols) const;
  // For each embedding, a row for each edge label and one for the node itself. The last round offers nothing.
  Tensor offer(uint32_t round, const Tensor& embeddings) const;
  static Tensor receive(const Tensor& own_offers, const Tensor& heard_offers, const Inbox& inbox,
                        Reduce reduce);
  bool is_pooled(uint32_t round) const { return !shape_.has_head || round == shape_.wl.rounds; }
  size_t pooled_width() const { return shape_.has_head ? shape_.width : 1; }
  Tensor contribute(uint32_t round, const Tensor& embeddings) const;
  Tensor read_out(const Tensor& pooled) const { return head_ ? (*head_)(pooled) : pooled; }

 private:
  Shape shape_;
  boost::unordered_flat_map<Colour, uint32_t, Prehashed> symbols_;
  Parameters parameters_;
  Embedding embedding_;
  std::vector<Dense> offers_;
  std::vector<Dense> readouts_;
  std::optional<Perceptron> head_;
};

}  // namespace gander::learning
