#pragma once

#include <ATen/TensorOperators.h>
#include <ATen/ops/addmm.h>
#include <ATen/ops/embedding_bag.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/layer_norm.h>
#include <ATen/ops/ones.h>
#include <ATen/ops/repeat_interleave.h>
#include <ATen/ops/zeros.h>

#include <vector>

#include "learning/gnn/operations.hpp"
#include "learning/graph/adjacency.hpp"

// What fused.hpp does, in libtorch's own operations. These run on any device, and are the reference.
namespace gander::learning::plain {

inline at::Tensor dense(const at::Tensor& x, const at::Tensor& weights, const at::Tensor& bias, bool relu) {
  const at::Tensor product = bias.defined() ? at::addmm(bias, x, weights) : x.mm(weights);
  return relu ? product.relu() : product;
}

inline at::Tensor layer_norm(const at::Tensor& x, const at::Tensor& gain, const at::Tensor& offset) {
  return at::layer_norm(x, {x.size(1)}, gain.view(-1), offset.view(-1), kNormEpsilon);
}

template <class Item>
at::Tensor copy_of(const std::vector<Item>& items, at::ScalarType from, at::ScalarType to,
                   at::Device device) {
  return at::from_blob(const_cast<Item*>(items.data()), {static_cast<int64_t>(items.size())}, from)
      .to(device, to, false, true);
}

inline at::Tensor gather(const at::Tensor& x, const Adjacency& adjacency, Reduce reduce) {
  const auto size = static_cast<int64_t>(adjacency.size());
  const at::Tensor empty = at::zeros({size, x.size(1)}, x.options());
  if (adjacency.senders.empty()) return empty + x.sum() * 0;  // Keeps a path for the gradient.
  const at::Tensor starts = copy_of(adjacency.starts, at::kInt, at::kLong, x.device());
  const at::Tensor senders = copy_of(adjacency.senders, at::kInt, at::kLong, x.device());
  if (reduce == Reduce::max) {
    constexpr int64_t kBagMax = 2;  // `index_reduce` and `scatter_reduce` would print a warning.
    return std::get<0>(at::embedding_bag(x, senders, starts.narrow(0, 0, size), false, kBagMax));
  }
  const at::Tensor receivers = at::repeat_interleave(starts.diff());
  const at::Tensor sent = x.index_select(0, senders);
  const bool is_weighted = !adjacency.weights.empty();
  const at::Tensor weights = is_weighted
                                 ? copy_of(adjacency.weights, at::kFloat, at::kFloat, x.device()).unsqueeze(1)
                                 : at::ones({sent.size(0), 1}, x.options());
  at::Tensor sums = empty.index_add(0, receivers, is_weighted ? sent * weights : sent);
  if (reduce == Reduce::sum) return sums;
  const at::Tensor totals = at::zeros({size, 1}, x.options()).index_add(0, receivers, weights);
  return sums * totals.reciprocal().masked_fill(totals.eq(0), 0);
}

inline at::Tensor gru_gates(const at::Tensor& from_input, const at::Tensor& from_state,
                            const at::Tensor& state) {
  const std::vector<at::Tensor> input = from_input.chunk(3, 1);
  const std::vector<at::Tensor> recalled = from_state.chunk(3, 1);
  const at::Tensor candidate = (input[2] + (input[0] + recalled[0]).sigmoid() * recalled[2]).tanh();
  return candidate + (input[1] + recalled[1]).sigmoid() * (state - candidate);
}

}  // namespace gander::learning::plain
