#pragma once

#include <cstddef>
#include <cstdint>

#include "learning/gnn/operations.hpp"

// The fused loops behind both engines, on dense rows of floats. They are compiled once for each width of
// vector. A "slope" is the gradient of a loss with respect to the array of that name.
namespace gander::learning::kernels {

// An `Adjacency`, without the standard library, whose inline code must not be compiled for wide vectors.
struct Lists {
  const uint32_t* starts;
  const uint32_t* senders;
  const float* weights;  // Null if all are 1.
  size_t size;
};

struct Shape {
  size_t rows;
  size_t columns;
};

// `out = start + left * right`, where `left` may have any strides and so be a transpose.
struct Product {
  const float* left;
  size_t row_stride;
  size_t depth_stride;
  const float* right;
  size_t depth;
  const float* start;   // Null for zeros.
  size_t start_stride;  // 0 for a bias.
  bool relu;
};

struct GruInputs {
  const float* from_input;
  const float* from_state;
  const float* state;
};

struct Table {
  size_t lanes;

  void (*multiply)(const Product& product, float* out, Shape shape);
  // Adds the slope's rows to `sums`. With an output of a ReLU, it first masks the slope into `masked`.
  void (*sum_slopes)(const float* slope, const float* relu_out, float* masked, float* sums, Shape shape);

  void (*layer_norm)(const float* x, const float* gain, const float* offset, float* out, Shape shape);
  // Sets `x_slope`, and adds to the other two.
  void (*layer_norm_back)(const float* x, const float* gain, const float* slope, float* x_slope,
                          float* gain_slope, float* offset_slope, Shape shape);

  void (*gather)(const float* x, const Lists& lists, Reduce reduce, float* out, size_t columns);
  // Adds to `x_slope`. Of equal maxima, the first gets the slope.
  void (*gather_back)(const float* x, const Lists& lists, Reduce reduce, const float* out, const float* slope,
                      float* x_slope, size_t columns);

  void (*gru)(const GruInputs& inputs, float* out, Shape shape);
  void (*gru_back)(const GruInputs& inputs, const float* slope, float* from_input_slope,
                   float* from_state_slope, float* state_slope, Shape shape);

  void (*arithmetic)(const float* left, const float* right, Shape right_shape, Arithmetic operation,
                     float* out, Shape shape);
  void (*activate)(const float* x, Activation activation, float* out, size_t count);
};

// The widest that this processor runs, of at most so many lanes.
const Table& widest(size_t max_lanes = 16);

template <size_t Lanes>
const Table& table_for();

}  // namespace gander::learning::kernels
