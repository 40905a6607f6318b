#pragma once

#include <ATen/ops/empty.h>
#include <torch/csrc/autograd/function.h>
#include <torch/csrc/autograd/functions/utils.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "learning/gnn/native_engine.hpp"

// Our kernels as steps of libtorch's autograd, for contiguous tensors on the CPU.
namespace gander::learning::fused {

using torch::autograd::variable_list;

inline float* data(const at::Tensor& x) {
  return x.defined() ? x.data_ptr<float>() : nullptr;
}

inline kernels::Shape shape(const at::Tensor& x) {
  return {static_cast<size_t>(x.size(0)), static_cast<size_t>(x.size(1))};
}

inline at::Tensor uninitialised(kernels::Shape shape) {
  return at::empty({static_cast<int64_t>(shape.rows), static_cast<int64_t>(shape.columns)});
}

inline at::Tensor zeros(kernels::Shape shape) {
  at::Tensor result = uninitialised(shape);
  std::fill_n(data(result), shape.rows * shape.columns, 0.0F);
  return result;
}

// `Back` maps the slope of the output to those of the inputs. It holds what it needs of them, and lets go of
// that after the backward pass, while the memory is still in the cache.
template <class Back>
class Step final : public torch::autograd::Node {
 public:
  explicit Step(Back back) : back_(std::move(back)) {}
  variable_list apply(variable_list&& slopes) override {
    TORCH_CHECK(back_.has_value(), "a tensor was used again after the backward pass, without `detach`");
    return slopes[0].defined() ? (*back_)(slopes[0].contiguous()) : variable_list(num_outputs());
  }
  void release_variables() override { back_.reset(); }

 private:
  std::optional<Back> back_;
};

// Older versions of libtorch hold steps by shared pointers, with a deleter that does not recurse.
template <class Back, class Pointer = decltype(torch::autograd::Edge::function)>
Pointer make_step(Back back) {
  if constexpr (std::is_same_v<Pointer, std::shared_ptr<torch::autograd::Node>>) {
    return Pointer(new Step<Back>(std::move(back)), [](auto* step) { deleteNode(step); });
  } else {
    return c10::make_intrusive<Step<Back>>(std::move(back));
  }
}

// `make_back` gets the output's values, as a tensor that does not own the step in turn.
template <class MakeBack>
at::Tensor record(at::Tensor out, const variable_list& inputs, const MakeBack& make_back) {
  const auto wants_slope = [](const at::Tensor& x) { return x.defined() && x.requires_grad(); };
  if (std::none_of(inputs.begin(), inputs.end(), wants_slope)) return out;
  const auto step = make_step(make_back(out.tensor_data()));
  step->set_next_edges(torch::autograd::collect_next_edges(inputs));
  torch::autograd::set_history(out, step);
  return out;
}

inline at::Tensor slope_of_dense_input(const at::Tensor& slope, const at::Tensor& weights) {
  const auto [inputs, outputs] = shape(weights);
  const at::Tensor turned = uninitialised({outputs, inputs});
  const float* from = data(weights);
  float* to = data(turned);
  for (size_t output = 0; output < outputs; ++output) {
    for (size_t input = 0; input < inputs; ++input) *to++ = from[input * outputs + output];
  }
  at::Tensor result = uninitialised({shape(slope).rows, inputs});
  kernels::widest().multiply({data(slope), outputs, 1, data(turned), outputs, nullptr, 0, false},
                             data(result), shape(result));
  return result;
}

inline at::Tensor slope_of_dense_weights(const at::Tensor& slope, const at::Tensor& x) {
  constexpr size_t kBandRows = 96;  // Both inputs of a band stay in the nearest cache.
  const auto [rows, inputs] = shape(x);
  const size_t outputs = shape(slope).columns;
  at::Tensor result = zeros({inputs, outputs});
  for (size_t row = 0; row < rows; row += kBandRows) {
    kernels::widest().multiply({data(x) + row * inputs, 1, inputs, data(slope) + row * outputs,
                                std::min(kBandRows, rows - row), data(result), outputs, false},
                               data(result), {inputs, outputs});
  }
  return result;
}

inline at::Tensor dense(const at::Tensor& x, const at::Tensor& weights, const at::Tensor& bias, bool relu) {
  const at::Tensor out = uninitialised({shape(x).rows, shape(weights).columns});
  const size_t depth = shape(x).columns;
  kernels::widest().multiply({data(x), depth, 1, data(weights), depth, data(bias), 0, relu}, data(out),
                             shape(out));
  return record(out, {x, weights, bias}, [&](const at::Tensor& values) {
    return [x, weights, has_bias = bias.defined(),
            relu_out = relu ? values : at::Tensor()](const at::Tensor& slope) {
      const at::Tensor masked = relu_out.defined() ? uninitialised(shape(slope)) : slope;
      const at::Tensor sums = zeros({1, shape(slope).columns});
      if (has_bias || relu_out.defined())
        kernels::widest().sum_slopes(data(slope), data(relu_out), data(masked), data(sums), shape(slope));
      return variable_list{x.requires_grad() ? slope_of_dense_input(masked, weights) : at::Tensor(),
                           slope_of_dense_weights(masked, x), has_bias ? sums : at::Tensor()};
    };
  });
}

inline at::Tensor layer_norm(const at::Tensor& x, const at::Tensor& gain, const at::Tensor& offset) {
  const at::Tensor out = uninitialised(shape(x));
  kernels::widest().layer_norm(data(x), data(gain), data(offset), data(out), shape(x));
  return record(out, {x, gain, offset}, [&](const at::Tensor& /*values*/) {
    return [x, gain](const at::Tensor& slope) {
      variable_list slopes{uninitialised(shape(x)), zeros(shape(gain)), zeros(shape(gain))};
      kernels::widest().layer_norm_back(data(x), data(gain), data(slope), data(slopes[0]), data(slopes[1]),
                                        data(slopes[2]), shape(x));
      return slopes;
    };
  });
}

inline at::Tensor gather(const at::Tensor& x, const Adjacency& adjacency, Reduce reduce) {
  const at::Tensor out = uninitialised({adjacency.size(), shape(x).columns});
  kernels::widest().gather(data(x), lists_of(adjacency), reduce, data(out), shape(x).columns);
  return record(out, {x}, [&](const at::Tensor& values) {
    const bool compares = reduce == Reduce::max;
    return [adjacency, reduce, x_shape = shape(x), sent = compares ? x : at::Tensor(),
            received = compares ? values : at::Tensor()](const at::Tensor& slope) {
      variable_list slopes{zeros(x_shape)};
      kernels::widest().gather_back(data(sent), lists_of(adjacency), reduce, data(received), data(slope),
                                    data(slopes[0]), x_shape.columns);
      return slopes;
    };
  });
}

inline at::Tensor gru_gates(const at::Tensor& from_input, const at::Tensor& from_state,
                            const at::Tensor& state) {
  const at::Tensor out = uninitialised(shape(state));
  kernels::widest().gru({data(from_input), data(from_state), data(state)}, data(out), shape(state));
  return record(out, {from_input, from_state, state}, [&](const at::Tensor& /*values*/) {
    return [from_input, from_state, state](const at::Tensor& slope) {
      variable_list slopes{uninitialised(shape(from_input)), uninitialised(shape(from_input)),
                           uninitialised(shape(state))};
      kernels::widest().gru_back({data(from_input), data(from_state), data(state)}, data(slope),
                                 data(slopes[0]), data(slopes[1]), data(slopes[2]), shape(state));
      return slopes;
    };
  });
}

}  // namespace gander::learning::fused
