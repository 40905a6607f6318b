#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "learning/gnn/engine.hpp"

// What networks are made of. Shapes that do not fit throw `std::logic_error`.
// Dense products, norms, gathers and GRU gates are fused in both directions. Widths that are multiples of 16
// are fastest.
namespace gander::learning {

// A copy of the values.
Tensor input(Engine& engine, std::span<const float> values, size_t columns);
// No copy: the values must stay as they are while the tensor, or a gradient through it, is in use.
Tensor borrow(Engine& engine, std::span<const float> values, size_t columns);
// Valid while the tensor lives.
std::span<const float> values_of(const Tensor& x);
std::span<const float> values_of(Tensor&&) = delete;
std::vector<float> copy_of(const Tensor& x);

// `activation(x * weights + bias)`. The bias is one row, or none.
Tensor dense(const Tensor& x, const Tensor& weights, const Tensor& bias = {},
             Activation activation = Activation::none);
Tensor layer_norm(const Tensor& x, const Tensor& gain, const Tensor& offset);

// One row for each receiver: the reduction of its senders' rows, or zeros if it has none. A mean divides by
// the sum of the weights, and a maximum ignores them. This also picks rows, looks up embeddings and pools
// graphs. For edge labels, let each node offer `labels * width` columns, and reshape those to `width`.
Tensor gather(const Tensor& x, const Adjacency& adjacency, Reduce reduce = Reduce::sum);

// The next state of a GRU. The first two have three times the state's columns: reset, keep and candidate.
Tensor gru_gates(const Tensor& from_input, const Tensor& from_state, const Tensor& state);

// Element by element. The right side may have a single row, a single column or both, which are repeated.
Tensor operator+(const Tensor& left, const Tensor& right);
Tensor operator-(const Tensor& left, const Tensor& right);
Tensor operator*(const Tensor& left, const Tensor& right);
Tensor operator/(const Tensor& left, const Tensor& right);
Tensor maximum(const Tensor& left, const Tensor& right);
Tensor activate(const Tensor& x, Activation activation);

Tensor join_columns(const std::vector<Tensor>& parts);
Tensor join_rows(const std::vector<Tensor>& parts);
// The same values in the same order, at no cost.
Tensor reshape(const Tensor& x, size_t columns);
// The same values, through which no gradient flows.
Tensor detach(const Tensor& x);

std::string_view name_of(Reduce reduce);
// Throws `bad_input` unless it is "sum", "mean" or "max".
Reduce reduce_named(std::string_view name);

}  // namespace gander::learning
