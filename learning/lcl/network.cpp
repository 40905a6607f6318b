#include "learning/lcl/network.hpp"

#include <algorithm>

#include "base/function_ref.hpp"
#include "learning/lcl/cells.hpp"

namespace gander::learning::lcl {
namespace {

constexpr size_t kCellColumns = 2;

Arcs arcs_of(const Sight& sight, size_t first, size_t last) {
  const uint32_t first_arc = sight.heard.starts[first];
  const uint32_t last_arc = sight.heard.starts[last];
  Adjacency heard;
  for (size_t outlook = first; outlook < last; ++outlook)
    heard.starts.push_back(sight.heard.starts[outlook + 1] - first_arc);
  heard.senders.assign(sight.heard.senders.begin() + first_arc, sight.heard.senders.begin() + last_arc);
  return Arcs(std::move(heard), std::span(sight.over).subspan(first_arc, last_arc - first_arc));
}

}  // namespace

EdgeUpdate::EdgeUpdate(Parameters& parameters, size_t width)
    : first_(parameters, "edge_update.1", width, width, width),
      second_(parameters, "edge_update.2", width, width) {}

Tensor EdgeUpdate::operator()(const ArcDense::Products& prepared, const ArcEnds& arcs,
                              const Adjacency& directions) const {
  return gather(second_(prepared.for_arcs(arcs, Activation::relu)), directions, Reduce::max);
}

AgentNetwork::Encoder::Encoder(Parameters& parameters, const std::string& name, const Design& design,
                               Site site)
    : states_(design.state_count(site)),
      top_level_((design.has_scaled_cells() ? kScaledLevels : kUniformLevels) - 1),
      of_state_(parameters, name + ".state", {states_, design.width, design.width}),
      with_cell_(parameters, name + ".cell", design.width + kCellColumns, design.width) {}

Tensor AgentNetwork::Encoder::operator()(Engine& engine, std::span<const Look> looks) const {
  // The cell has two columns among dozens, so they are made large enough to be noticed from the start.
  constexpr float kCellScale = 4;
  std::vector<float> one_hot(states_ * states_);
  for (size_t state = 0; state < states_; ++state) one_hot[state * states_ + state] = 1;
  Adjacency states;
  std::vector<float> cells;
  for (const Look look : looks) {
    states.add_receiver_of(look.state);
    cells.insert(cells.end(),
                 {kCellScale * (2.0F * look.level / top_level_ - 1), look.clashes ? kCellScale : 0});
  }
  return with_cell_(join_columns(
      {gather(of_state_(input(engine, one_hot, states_)), states), input(engine, cells, kCellColumns)}));
}

AgentNetwork::AgentNetwork(Parameters& parameters, const Design& design)
    : vertex_encoder_(parameters, "vertex_encoder", design, Site::vertex),
      edge_encoder_(parameters, "edge_encoder", design, Site::edge),
      convolution_(make_convolution(design.layer, parameters, "convolution", design.width, design.width)) {
  const auto decoder = [&](const char* name, Site site) {
    return Perceptron(parameters, name, {design.width, design.width, design.state_count(site)});
  };
  if (design.acts(Site::vertex)) vertex_decoder_ = decoder("vertex_decoder", Site::vertex);
  if (design.acts(Site::edge)) {
    edge_update_.emplace(parameters, design.width);
    edge_decoder_ = decoder("edge_decoder", Site::edge);
  }
}

class AgentNetwork::Runner final : public Policy {
 public:
  Runner(const AgentNetwork& network, const Parameters& parameters, std::string device, size_t chunk)
      : network_(network), parameters_(parameters), device_(std::move(device)), chunk_(chunk) {}

  void score(const Sight& sight, Scores& scores) override {
    scores.outlooks.clear();
    scores.edges.clear();
    run(*native_, sight, chunk_, [&](Site site, const Tensor& part) {
      const std::span<const float> values = values_of(part);
      scores.at(site).reserve((site == Site::vertex ? sight.own.size() : sight.edges.size()) * part.columns);
      scores.at(site).insert(scores.at(site).end(), values.begin(), values.end());
    });
  }

  void add_gradient(const Sight& sight, const Scores& slopes, std::span<float> gradient) override {
    if (!trainer_) trainer_ = make_engine(parameters_, {.device = device_, .trains = true});
    std::vector<Slope> outputs;
    run(*trainer_, sight, UINT32_MAX, [&](Site site, const Tensor& all) {
      outputs.push_back({all, site == Site::vertex ? slopes.outlooks : slopes.edges});
    });
    trainer_->backward(outputs, gradient.data());
  }

 private:
  void run(Engine& engine, const Sight& sight, size_t chunk,
           FunctionRef<void(Site, const Tensor&)> take) const {
    const Tensor vertex_looks = network_.vertex_encoder_(engine, sight.vertex_looks);
    const Tensor edge_looks = network_.edge_encoder_(engine, sight.edge_looks);
    std::vector<Tensor> outlooks;
    for (size_t first = 0; first < sight.own.size(); first += chunk) {
      const size_t last = std::min(first + chunk, sight.own.size());
      Adjacency own;
      for (size_t outlook = first; outlook < last; ++outlook) own.add_receiver_of(sight.own[outlook]);
      const Tensor updated = (*network_.convolution_)(gather(vertex_looks, own), vertex_looks, edge_looks,
                                                      arcs_of(sight, first, last));
      if (network_.vertex_decoder_) take(Site::vertex, (*network_.vertex_decoder_)(updated));
      if (!sight.edges.empty()) outlooks.push_back(updated);
    }
    if (sight.edges.empty()) return;

    const ArcDense::Products prepared = network_.edge_update_->prepare(join_rows(outlooks), edge_looks);
    for (size_t first = 0; first < sight.edges.size(); first += chunk) {
      ArcEnds arcs;
      Adjacency directions;
      for (const auto& [one, other] :
           std::span(sight.edges).subspan(first, std::min(chunk, sight.edges.size() - first))) {
        directions.add_receiver_of_range(arcs.senders.size(), 2);
        arcs.add(one.outlook, other.outlook, one.edge_look);
        arcs.add(other.outlook, one.outlook, other.edge_look);
      }
      take(Site::edge, (*network_.edge_decoder_)((*network_.edge_update_)(prepared, arcs, directions)));
    }
  }

  const AgentNetwork& network_;
  const Parameters& parameters_;
  std::string device_;
  size_t chunk_;
  std::unique_ptr<Engine> native_ = make_engine(parameters_);
  std::unique_ptr<Engine> trainer_;
};

std::unique_ptr<Policy> AgentNetwork::make_policy(const Parameters& parameters, const std::string& device,
                                                  size_t chunk) const {
  return std::make_unique<Runner>(*this, parameters, device, chunk);
}

}  // namespace gander::learning::lcl
