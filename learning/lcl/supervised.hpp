#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "learning/lcl/network.hpp"

namespace gander::learning::lcl {

// The paper's supervised baseline. A recurrent network gets fresh random values in every round, keeps its
// embeddings from one round to the next, and at the end predicts the labels that Luby's algorithm gives.
class RecurrentNetwork {
 public:
  RecurrentNetwork(Parameters& parameters, const Design& design);

  // The paper's 4 (log2(vertices) + 1), where agents get 4 log2(vertices).
  static uint32_t rounds_for(uint32_t horizon) { return horizon + 4; }

  void predict(Engine& engine, Labelling& labelling, uint32_t rounds, Random& random) const;

  // Labels the graph by Luby's algorithm, and adds the gradient of the mean cross-entropy, which it returns.
  // A guided network is shown the draws that the algorithm used, and an unguided one others.
  double add_gradient(Engine& engine, Labelling& labelling, uint32_t rounds, Random& random,
                      std::span<float> gradient) const;

 private:
  // For each round, a draw for each agent.
  using Draws = std::vector<std::vector<uint32_t>>;

  Tensor scores(Engine& engine, const EdgeList& graph, const Draws& draws, Random& random) const;

  Design design_;
  Dense vertex_cell_;
  Dense edge_cell_;
  std::unique_ptr<Convolution> convolution_;
  LayerNorm vertex_norm_;
  Perceptron decoder_;
  // Only if the edges carry the labels.
  std::optional<EdgeUpdate> edge_update_;
  std::optional<LayerNorm> edge_norm_;
};

}  // namespace gander::learning::lcl
