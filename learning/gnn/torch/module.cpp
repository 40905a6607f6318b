#include "learning/gnn/torch/module.hpp"

#include <ATen/Context.h>
#include <ATen/Parallel.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/leaky_relu.h>
#include <malloc.h>
#include <torch/csrc/autograd/autograd.h>

#include <map>

#include "base/error.hpp"
#include "learning/gnn/torch/fused.hpp"
#include "learning/gnn/torch/plain.hpp"

namespace gander::learning {
namespace {

// Each thread has an engine of its own, so libtorch is to start no further ones.
void use_one_thread() {
  static const bool is_set = (at::set_num_threads(1), true);
  thread_local const bool is_ready = (at::init_num_threads(), is_set);
  static_cast<void>(is_ready);
}

class TorchEngine final : public Engine {
 public:
  TorchEngine(const Parameters& parameters, const EngineOptions& options)
      : parameters_(parameters),
        device_(options.device),
        trains_(options.trains),
        is_fused_(device_.is_cpu() && !options.plain) {}

  Tensor parameter(const Parameter& place) override {
    if (revision_ != parameters_.revision() && !device_.is_cpu()) leaves_.clear();
    revision_ = parameters_.revision();
    Tensor& leaf = leaves_[place.offset];
    if (!leaf) {
      leaf = input(parameters_.values().data() + place.offset, place.rows, place.columns, false);
      of(leaf).set_requires_grad(trains_);
    }
    use_one_thread();
    return leaf;
  }

  Tensor input(const float* values, size_t rows, size_t columns, bool copies) override {
    use_one_thread();
    const at::Tensor view = at::from_blob(const_cast<float*>(values),
                                          {static_cast<int64_t>(rows), static_cast<int64_t>(columns)});
    return wrap(view.to(device_, at::kFloat, false, copies));
  }

  const float* read(const Tensor& x) override {
    const Held& held = *static_cast<const Held*>(x.content);
    if (device_.is_cpu()) return held.value.data_ptr<float>();
    if (!held.on_host.defined()) held.on_host = held.value.detach().cpu();
    return held.on_host.data_ptr<float>();
  }

  Tensor dense(const Tensor& x, const Tensor& weights, const Tensor& bias, Activation activation) override {
    return wrap((is_fused_ ? fused::dense : plain::dense)(of(x), of(weights), bias ? of(bias) : at::Tensor(),
                                                          activation == Activation::relu));
  }

  Tensor layer_norm(const Tensor& x, const Tensor& gain, const Tensor& offset) override {
    return wrap((is_fused_ ? fused::layer_norm : plain::layer_norm)(of(x), of(gain), of(offset)));
  }

  Tensor gather(const Tensor& x, const Adjacency& adjacency, Reduce reduce) override {
    return wrap((is_fused_ ? fused::gather : plain::gather)(of(x), adjacency, reduce));
  }

  Tensor gru_gates(const Tensor& from_input, const Tensor& from_state, const Tensor& state) override {
    return wrap((is_fused_ ? fused::gru_gates : plain::gru_gates)(of(from_input), of(from_state), of(state)));
  }

  Tensor arithmetic(const Tensor& left, const Tensor& right, Arithmetic operation) override {
    if (operation == Arithmetic::add) return wrap(of(left) + of(right));
    if (operation == Arithmetic::subtract) return wrap(of(left) - of(right));
    if (operation == Arithmetic::multiply) return wrap(of(left) * of(right));
    if (operation == Arithmetic::divide) return wrap(of(left) / of(right));
    return wrap(of(left).maximum(of(right)));
  }

  Tensor activate(const Tensor& x, Activation activation) override {
    if (activation == Activation::relu) return wrap(of(x).relu());
    if (activation == Activation::leaky_relu) return wrap(at::leaky_relu(of(x), kLeakySlope));
    if (activation == Activation::sigmoid) return wrap(of(x).sigmoid());
    return wrap(of(x).exp());
  }

  Tensor join(const std::vector<Tensor>& parts, bool side_by_side) override {
    std::vector<at::Tensor> values(parts.size());
    std::transform(parts.begin(), parts.end(), values.begin(), of);
    return wrap(at::cat(values, side_by_side ? 1 : 0));
  }

  Tensor reshape(const Tensor& x, size_t columns) override {
    return wrap(of(x).view({static_cast<int64_t>(x.size() / columns), static_cast<int64_t>(columns)}));
  }

  Tensor detach(const Tensor& x) override { return wrap(of(x).detach()); }

  void backward(const std::vector<Slope>& slopes, float* gradient) override {
    std::vector<at::Tensor> outputs;
    std::vector<at::Tensor> seeds;
    for (const auto& [output, values] : slopes) {
      TORCH_CHECK(values.size() == output.size(), "a slope does not have the shape of its output");
      outputs.push_back(of(output));
      seeds.push_back(of(input(values.data(), output.rows, output.columns, false)));
    }
    if (!outputs.empty()) torch::autograd::backward(outputs, seeds);
    for (const auto& [offset, leaf] : leaves_) {
      const at::Tensor slope = std::exchange(of(leaf).mutable_grad(), at::Tensor());
      if (!slope.defined()) continue;
      const at::Tensor on_host = slope.cpu().contiguous();
      float* sums = gradient + offset;
      std::transform(sums, sums + leaf.size(), on_host.data_ptr<float>(), sums, std::plus());
    }
  }

 private:
  struct Held {
    at::Tensor value;
    mutable at::Tensor on_host;
  };

  static const at::Tensor& of(const Tensor& x) { return static_cast<const Held*>(x.content)->value; }

  Tensor wrap(const at::Tensor& value) {
    const auto held = std::make_shared<Held>(Held{value.contiguous(), {}});
    return {this, static_cast<size_t>(value.size(0)), static_cast<size_t>(value.size(1)), held.get(), held};
  }

  const Parameters& parameters_;
  at::Device device_;
  bool trains_;
  bool is_fused_;
  uint64_t revision_ = 0;
  std::map<size_t, Tensor> leaves_;  // By their offsets. On the CPU they share the parameters' memory.
};

}  // namespace
}  // namespace gander::learning

gander::learning::Engine* gander_make_torch_engine(const gander::learning::Parameters& parameters,
                                                   const gander::learning::EngineOptions& options) {
  if (options.device == "cuda" && !at::hasCUDA()) {
    throw gander::Error(gander::ExitCode::unsupported,
                        "--device cuda needs a GPU, and a Gander built against a libtorch with CUDA");
  }
  // Every update frees and allocates the same tensors. Handing them back to the system would cost page
  // faults.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 1 << 30);
  mallopt(M_TOP_PAD, 64 << 20);
  return new gander::learning::TorchEngine(parameters, options);
}
