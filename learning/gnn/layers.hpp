#pragma once

#include <string>
#include <vector>

#include "learning/gnn/tensor.hpp"

// A layer adds its weights to `Parameters` under its name, and remembers only where they lie. So one network
// serves any number of engines and threads. Weights start as PyTorch's do.
namespace gander::learning {

class Dense {
 public:
  Dense(Parameters& parameters, const std::string& name, size_t inputs, size_t outputs, bool has_bias = true);
  Tensor operator()(const Tensor& x, Activation activation = Activation::none) const;

 private:
  Parameter weights_;
  Parameter bias_;
};

// Dense layers with a ReLU between them. `widths` starts with the inputs and ends with the outputs.
class Perceptron {
 public:
  Perceptron(Parameters& parameters, const std::string& name, const std::vector<size_t>& widths,
             bool has_last_bias = true);
  Tensor operator()(Tensor x, Activation last = Activation::none) const;

 private:
  std::vector<Dense> layers_;
};

class LayerNorm {
 public:
  LayerNorm(Parameters& parameters, const std::string& name, size_t width);
  Tensor operator()(const Tensor& x) const;

 private:
  Parameter gain_;
  Parameter offset_;
};

class Gru {
 public:
  Gru(Parameters& parameters, const std::string& name, size_t inputs, size_t width);
  Tensor operator()(const Tensor& x, const Tensor& state) const;

 private:
  Dense from_input_;
  Dense from_state_;
};

// A learned row for each of `count` symbols: a dense layer on one-hot inputs, without the products.
class Embedding {
 public:
  Embedding(Parameters& parameters, const std::string& name, size_t count, size_t width, float spread = 1);
  // For each receiver, the sum of its symbols' rows.
  Tensor operator()(Engine& engine, const Adjacency& symbols) const;

 private:
  Parameter table_;
};

}  // namespace gander::learning
