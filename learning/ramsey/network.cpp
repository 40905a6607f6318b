#include "learning/ramsey/network.hpp"

#include <string>
#include <utility>

namespace gander::ramsey {
namespace {

using learning::Activation;
using learning::Dense;
using learning::Engine;
using learning::Parameters;
using learning::Perceptron;
using learning::Reduce;
using learning::Tensor;

// Three hidden layers on the whole board, the last of half the width, and an output for each edge.
class FlatNetwork : public QNetwork {
 public:
  FlatNetwork(Parameters& parameters, size_t edges, size_t width)
      : edges_(edges), layers_(parameters, "layers", {edges, width, width, (width + 1) / 2, edges}) {}

  Tensor operator()(Engine& engine, Positions& positions) const override {
    return gather(reshape(layers_(borrow(engine, positions.features(), edges_)), 1),
                  positions.questions().edges);
  }

 private:
  size_t edges_;
  Perceptron layers_;
};

// Vertices exchange messages along all edges, with skip connections. A move is valued from its own edge, its
// ends and the maxima over the board, which tell of threats elsewhere.
class GraphNetwork : public QNetwork {
 public:
  GraphNetwork(Parameters& parameters, const Settings& settings, size_t width)
      : encoder_(parameters, "encoder", Positions::columns_for(settings), width),
        from_edge_(parameters, "move.edge", width, width),
        from_ends_(parameters, "move.ends", width, width, false),
        from_all_edges_(parameters, "move.all_edges", width, width, false),
        from_all_vertices_(parameters, "move.all_vertices", width, width, false),
        head_(parameters, "head", {width, width, 1}) {
    for (int64_t layer = 1; layer <= settings.layers; ++layer) {
      layers_.push_back(
          make_convolution(settings.kind, parameters, "layer." + std::to_string(layer), width, width));
    }
  }

  Tensor operator()(Engine& engine, Positions& positions) const override {
    const Positions::Shape& shape = positions.shape();
    const Positions::Questions& moves = positions.questions();
    const Tensor edges =
        encoder_(borrow(engine, positions.features(), positions.columns()), Activation::relu);
    Tensor vertices = gather(edges, shape.edges_at_vertex, Reduce::mean);
    for (const auto& layer : layers_)
      vertices = vertices + activate((*layer)(vertices, vertices, edges, shape.arcs), Activation::relu);
    const Tensor boards = from_all_edges_(gather(edges, shape.edges_of_board, Reduce::max)) +
                          from_all_vertices_(gather(vertices, shape.vertices_of_board, Reduce::max));
    return head_(activate(from_edge_(gather(edges, moves.edges)) + gather(from_ends_(vertices), moves.ends) +
                              gather(boards, moves.boards),
                          Activation::relu));
  }

 private:
  Dense encoder_;
  Dense from_edge_;
  Dense from_ends_;
  Dense from_all_edges_;
  Dense from_all_vertices_;
  Perceptron head_;
  std::vector<std::unique_ptr<learning::Convolution>> layers_;
};

class NetworkAgent : public QAgent {
 public:
  NetworkAgent(const QNetwork& network, const Parameters& parameters, Positions positions)
      : network_(network), engine_(make_engine(parameters)), positions_(std::move(positions)) {}

  std::vector<float> values(const Board& board, std::span<const Move> moves) override {
    positions_.clear();
    positions_.add(board, moves);
    return copy_of(network_(*engine_, positions_));
  }

 private:
  const QNetwork& network_;
  std::unique_ptr<Engine> engine_;
  Positions positions_;
};

}  // namespace

std::unique_ptr<QNetwork> make_network(const Settings& settings, Parameters& parameters) {
  if (settings.is_graph_network())
    return std::make_unique<GraphNetwork>(parameters, settings, settings.width);
  return std::make_unique<FlatNetwork>(parameters, settings.rules.edges(), settings.width);
}

std::unique_ptr<QAgent> make_network_agent(const QNetwork& network, const Parameters& parameters,
                                           const Settings& settings, Rules rules) {
  return std::make_unique<NetworkAgent>(network, parameters, Positions(settings, rules));
}

}  // namespace gander::ramsey
