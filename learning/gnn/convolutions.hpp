#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "learning/gnn/layers.hpp"

// Message-passing layers with edge features, behind one interface. An arc is an edge in one direction.
namespace gander::learning {

// For each arc, the rows of its two ends and of its features.
struct ArcEnds {
  Adjacency receivers;
  Adjacency senders;
  Adjacency features;

  void add(uint32_t receiver, uint32_t sender, uint32_t feature) {
    receivers.add_receiver_of(receiver);
    senders.add_receiver_of(sender);
    features.add_receiver_of(feature);
  }
};

// A graph as the layers read it. Make it once and use it for all layers.
struct Arcs {
  // `features` gives the row of edge features for each sender in `lists`. Arcs may share a row, so edge
  // labels need only a row for each label. If it is empty, each arc has the row of its own number.
  explicit Arcs(Adjacency lists, std::span<const uint32_t> features = {});

  Adjacency neighbours;
  Adjacency incoming;  // For each receiver, the numbers of its arcs.
  ArcEnds ends;
};

// A dense layer on the receiver, the sender and the features of each arc, side by side. It multiplies once
// for each node and row of features, and only adds for each arc.
class ArcDense {
 public:
  struct Products {
    Tensor receivers;
    Tensor senders;
    Tensor features;

    Tensor for_arcs(const ArcEnds& ends, Activation activation) const;
  };

  ArcDense(Parameters& parameters, const std::string& name, size_t width, size_t edge_width, size_t outputs);
  Products operator()(const Tensor& receivers, const Tensor& senders, const Tensor& features) const;

 private:
  Dense from_receivers_;
  Dense from_senders_;
  Dense from_features_;
};

// Gives each receiver a new row, as wide as its old one. No layer ends in an activation.
//   gin        MLP((1 + epsilon) x + max MLP(x, neighbour, edge))
//   gat        x, plus neighbours and edges weighted by attention, in four heads if the width allows
//   sage       x, plus the mean neighbour; it ignores edge features
//   pgn        x, plus max ReLU(x + neighbour + edge)
//   gated-gcn  x, plus the sum of the neighbours, each gated by sigmoid(x + neighbour + edge)
//   gcn        x and each ReLU(neighbour + edge), summed with the symmetric degree weights
//   edgeconv   max MLP(x, neighbour - x, edge)
// In the sums, each term has a linear map of its own.
class Convolution {
 public:
  virtual ~Convolution() = default;

  // Receivers and senders are the same tensor, unless the graph is bipartite.
  virtual Tensor operator()(const Tensor& receivers, const Tensor& senders, const Tensor& features,
                            const Arcs& arcs) const = 0;
};

const std::vector<std::string>& convolution_kinds();

// Throws `bad_input` for an unknown kind.
std::unique_ptr<Convolution> make_convolution(const std::string& kind, Parameters& parameters,
                                              const std::string& name, size_t width, size_t edge_width);

}  // namespace gander::learning
