#pragma once

#include <memory>
#include <optional>
#include <string>

#include "learning/gnn/convolutions.hpp"
#include "learning/lcl/policy.hpp"

namespace gander::learning::lcl {

// An edge's new embedding, from its own and those of its ends. It is the maximum over both directions, so it
// does not depend on which end is named first.
class EdgeUpdate {
 public:
  EdgeUpdate(Parameters& parameters, size_t width);

  ArcDense::Products prepare(const Tensor& vertices, const Tensor& edges) const {
    return first_(vertices, vertices, edges);
  }
  // `directions` has the two arcs of each edge.
  Tensor operator()(const ArcDense::Products& prepared, const ArcEnds& arcs,
                    const Adjacency& directions) const;

 private:
  ArcDense first_;
  Dense second_;
};

// The paper's network for one round: encode the states, merge in the cell values, pass messages once, update
// the edges and decode.
class AgentNetwork {
 public:
  // Outlooks or edges at a time, so that their rows stay in the cache.
  static constexpr size_t kChunk = 512;

  AgentNetwork(Parameters& parameters, const Design& design);

  // It scores with the native engine, and loads libtorch for the device only when asked for a gradient.
  std::unique_ptr<Policy> make_policy(const Parameters& parameters, const std::string& device,
                                      size_t chunk = kChunk) const;

 private:
  class Runner;

  class Encoder {
   public:
    Encoder(Parameters& parameters, const std::string& name, const Design& design, Site site);
    Tensor operator()(Engine& engine, std::span<const Look> looks) const;

   private:
    size_t states_;
    float top_level_;
    Perceptron of_state_;
    Dense with_cell_;
  };

  Encoder vertex_encoder_;
  Encoder edge_encoder_;
  std::unique_ptr<Convolution> convolution_;
  // Each is there only if its site acts.
  std::optional<Perceptron> vertex_decoder_;
  std::optional<EdgeUpdate> edge_update_;
  std::optional<Perceptron> edge_decoder_;
};

}  // namespace gander::learning::lcl
