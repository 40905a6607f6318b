#include "learning/gnn/convolutions.hpp"

#include <cmath>
#include <utility>

#include "base/error.hpp"

namespace gander::learning {
namespace {

// What each layer is built from.
struct Blueprint {
  Parameters& parameters;
  const std::string& name;
  size_t width;
  size_t edge_width;

  Dense node_dense(const char* part, bool has_bias = true) const {
    return {parameters, name + part, width, width, has_bias};
  }
  Dense edge_dense(const char* part) const { return {parameters, name + part, edge_width, width}; }
  ArcDense arc_dense(const char* part, size_t outputs) const {
    return {parameters, name + part, width, edge_width, outputs};
  }
};

// A layer on (x, neighbour - x) is one on (x, neighbour) with other weights.
class EdgeConv final : public Convolution {
 public:
  explicit EdgeConv(const Blueprint& blueprint)
      : first_(blueprint.arc_dense(".message.1", blueprint.width)),
        second_(blueprint.node_dense(".message.2")) {}

  Tensor operator()(const Tensor& receivers, const Tensor& senders, const Tensor& features,
                    const Arcs& arcs) const override {
    const Tensor hidden = first_(receivers, senders, features).for_arcs(arcs.ends, Activation::relu);
    return gather(second_(hidden), arcs.incoming, Reduce::max);
  }

 private:
  ArcDense first_;
  Dense second_;
};

class Gin final : public Convolution {
 public:
  explicit Gin(const Blueprint& blueprint)
      : messages_(blueprint),
        own_weight_(blueprint.parameters.add(blueprint.name + ".own", 1, 1, 0, 1)),
        update_(blueprint.parameters, blueprint.name + ".update",
                {blueprint.width, blueprint.width, blueprint.width}) {}

  Tensor operator()(const Tensor& receivers, const Tensor& senders, const Tensor& features,
                    const Arcs& arcs) const override {
    return update_(receivers * receivers.engine->parameter(own_weight_) +
                   messages_(receivers, senders, features, arcs));
  }

 private:
  EdgeConv messages_;
  Parameter own_weight_;
  Perceptron update_;
};

class Gat final : public Convolution {
 public:
  explicit Gat(const Blueprint& blueprint)
      : heads_(blueprint.width % 4 == 0 ? 4 : 1),
        scores_(blueprint.arc_dense(".attention", heads_)),
        own_(blueprint.node_dense(".own")),
        sent_(blueprint.node_dense(".sent", false)),
        edge_(blueprint.edge_dense(".edge")) {}

  Tensor operator()(const Tensor& receivers, const Tensor& senders, const Tensor& features,
                    const Arcs& arcs) const override {
    const auto among_rivals = [&](const Tensor& x, Reduce reduce) {
      return gather(gather(x, arcs.incoming, reduce), arcs.ends.receivers);
    };
    const Tensor scores = scores_(receivers, senders, features).for_arcs(arcs.ends, Activation::leaky_relu);
    const Tensor odds = activate(scores - among_rivals(detach(scores), Reduce::max), Activation::exp);
    const Tensor attention = reshape(odds / among_rivals(odds, Reduce::sum), 1);
    const Tensor messages =
        gather(sent_(senders), arcs.ends.senders) + gather(edge_(features), arcs.ends.features);
    const Tensor weighted =
        reshape(reshape(messages, messages.columns / heads_) * attention, messages.columns);
    return own_(receivers) + gather(weighted, arcs.incoming);
  }

 private:
  size_t heads_;
  ArcDense scores_;
  Dense own_;
  Dense sent_;
  Dense edge_;
};

class Sage final : public Convolution {
 public:
  explicit Sage(const Blueprint& blueprint)
      : own_(blueprint.node_dense(".own")), heard_(blueprint.node_dense(".heard", false)) {}

  Tensor operator()(const Tensor& receivers, const Tensor& senders, const Tensor& /*features*/,
                    const Arcs& arcs) const override {
    return own_(receivers) + heard_(gather(senders, arcs.neighbours, Reduce::mean));
  }

 private:
  Dense own_;
  Dense heard_;
};

class Pgn final : public Convolution {
 public:
  explicit Pgn(const Blueprint& blueprint)
      : message_(blueprint.arc_dense(".message", blueprint.width)),
        own_(blueprint.node_dense(".own")),
        heard_(blueprint.node_dense(".heard", false)) {}

  Tensor operator()(const Tensor& receivers, const Tensor& senders, const Tensor& features,
                    const Arcs& arcs) const override {
    const Tensor messages = message_(receivers, senders, features).for_arcs(arcs.ends, Activation::relu);
    return own_(receivers) + heard_(gather(messages, arcs.incoming, Reduce::max));
  }

 private:
  ArcDense message_;
  Dense own_;
  Dense heard_;
};

class GatedGcn final : public Convolution {
 public:
  explicit GatedGcn(const Blueprint& blueprint)
      : gate_(blueprint.arc_dense(".gate", blueprint.width)),
        own_(blueprint.node_dense(".own")),
        sent_(blueprint.node_dense(".sent")) {}

  Tensor operator()(const Tensor& receivers, const Tensor& senders, const Tensor& features,
                    const Arcs& arcs) const override {
    const Tensor gates = gate_(receivers, senders, features).for_arcs(arcs.ends, Activation::sigmoid);
    return own_(receivers) + gather(gates * gather(sent_(senders), arcs.ends.senders), arcs.incoming);
  }

 private:
  ArcDense gate_;
  Dense own_;
  Dense sent_;
};

// Without the ReLU, the sum would forget which edge led to which neighbour.
class Gcn final : public Convolution {
 public:
  explicit Gcn(const Blueprint& blueprint)
      : own_(blueprint.node_dense(".own")),
        sent_(blueprint.node_dense(".sent", false)),
        edge_(blueprint.edge_dense(".edge")) {}

  Tensor operator()(const Tensor& receivers, const Tensor& senders, const Tensor& features,
                    const Arcs& arcs) const override {
    // Degrees count a loop at every node.
    std::vector<float> sender_degrees(senders.rows, 1);
    for (const uint32_t sender : arcs.neighbours.senders) ++sender_degrees[sender];
    std::vector<float> own_weights;
    Adjacency weighted = arcs.incoming;
    for (size_t receiver = 0; receiver < weighted.size(); ++receiver) {
      const auto degree = static_cast<float>(weighted.starts[receiver + 1] - weighted.starts[receiver] + 1);
      own_weights.push_back(1 / degree);
      for (uint32_t arc = weighted.starts[receiver]; arc < weighted.starts[receiver + 1]; ++arc) {
        weighted.weights.push_back(1 / std::sqrt(degree * sender_degrees[arcs.neighbours.senders[arc]]));
      }
    }
    const Tensor messages =
        gather(sent_(senders), arcs.ends.senders) + gather(edge_(features), arcs.ends.features);
    return own_(receivers) * input(*receivers.engine, own_weights, 1) +
           gather(activate(messages, Activation::relu), weighted);
  }

 private:
  Dense own_;
  Dense sent_;
  Dense edge_;
};

}  // namespace

Arcs::Arcs(Adjacency lists, std::span<const uint32_t> features) : neighbours(std::move(lists)) {
  for (uint32_t receiver = 0; receiver < neighbours.size(); ++receiver) {
    for (uint32_t arc = neighbours.starts[receiver]; arc < neighbours.starts[receiver + 1]; ++arc) {
      incoming.add(arc);
      ends.add(receiver, neighbours.senders[arc], features.empty() ? arc : features[arc]);
    }
    incoming.end_receiver();
  }
}

ArcDense::ArcDense(Parameters& parameters, const std::string& name, size_t width, size_t edge_width,
                   size_t outputs)
    : from_receivers_(parameters, name + ".receiver", width, outputs, false),
      from_senders_(parameters, name + ".sender", width, outputs, false),
      from_features_(parameters, name + ".edge", edge_width, outputs) {}

ArcDense::Products ArcDense::operator()(const Tensor& receivers, const Tensor& senders,
                                        const Tensor& features) const {
  return {from_receivers_(receivers), from_senders_(senders), from_features_(features)};
}

Tensor ArcDense::Products::for_arcs(const ArcEnds& ends, Activation activation) const {
  return activate(
      gather(receivers, ends.receivers) + gather(senders, ends.senders) + gather(features, ends.features),
      activation);
}

const std::vector<std::string>& convolution_kinds() {
  static const std::vector<std::string> kinds{"gin", "gat", "sage", "pgn", "gated-gcn", "gcn", "edgeconv"};
  return kinds;
}

std::unique_ptr<Convolution> make_convolution(const std::string& kind, Parameters& parameters,
                                              const std::string& name, size_t width, size_t edge_width) {
  const Blueprint blueprint{parameters, name, width, edge_width};
  if (kind == "gin") return std::make_unique<Gin>(blueprint);
  if (kind == "gat") return std::make_unique<Gat>(blueprint);
  if (kind == "sage") return std::make_unique<Sage>(blueprint);
  if (kind == "pgn") return std::make_unique<Pgn>(blueprint);
  if (kind == "gated-gcn") return std::make_unique<GatedGcn>(blueprint);
  if (kind == "gcn") return std::make_unique<Gcn>(blueprint);
  if (kind == "edgeconv") return std::make_unique<EdgeConv>(blueprint);
  throw Error(ExitCode::bad_input, "unknown kind of layer: " + kind);
}

}  // namespace gander::learning
