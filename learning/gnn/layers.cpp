#include "learning/gnn/layers.hpp"

#include <cmath>

namespace gander::learning {

Dense::Dense(Parameters& parameters, const std::string& name, size_t inputs, size_t outputs, bool has_bias) {
  const float spread = 1 / std::sqrt(static_cast<float>(inputs));
  weights_ = parameters.add(name + ".weights", inputs, outputs, spread);
  if (has_bias) bias_ = parameters.add(name + ".bias", 1, outputs, spread);
}

Tensor Dense::operator()(const Tensor& x, Activation activation) const {
  return dense(x, x.engine->parameter(weights_), bias_.size() > 0 ? x.engine->parameter(bias_) : Tensor(),
               activation);
}

Perceptron::Perceptron(Parameters& parameters, const std::string& name, const std::vector<size_t>& widths,
                       bool has_last_bias) {
  for (size_t layer = 1; layer < widths.size(); ++layer) {
    layers_.emplace_back(parameters, name + "." + std::to_string(layer), widths[layer - 1], widths[layer],
                         has_last_bias || layer + 1 < widths.size());
  }
}

Tensor Perceptron::operator()(Tensor x, Activation last) const {
  for (const Dense& layer : layers_) x = layer(x, &layer == &layers_.back() ? last : Activation::relu);
  return x;
}

LayerNorm::LayerNorm(Parameters& parameters, const std::string& name, size_t width)
    : gain_(parameters.add(name + ".gain", 1, width, 0, 1)),
      offset_(parameters.add(name + ".offset", 1, width, 0)) {}

Tensor LayerNorm::operator()(const Tensor& x) const {
  return layer_norm(x, x.engine->parameter(gain_), x.engine->parameter(offset_));
}

Gru::Gru(Parameters& parameters, const std::string& name, size_t inputs, size_t width)
    : from_input_(parameters, name + ".input", inputs, 3 * width),
      from_state_(parameters, name + ".state", width, 3 * width) {}

Tensor Gru::operator()(const Tensor& x, const Tensor& state) const {
  return gru_gates(from_input_(x), from_state_(state), state);
}

Embedding::Embedding(Parameters& parameters, const std::string& name, size_t count, size_t width,
                     float spread)
    : table_(parameters.add(name, count, width, spread)) {}

Tensor Embedding::operator()(Engine& engine, const Adjacency& symbols) const {
  return gather(engine.parameter(table_), symbols);
}

}  // namespace gander::learning
