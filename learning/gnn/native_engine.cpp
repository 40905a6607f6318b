#include "learning/gnn/native_engine.hpp"

#include <algorithm>
#include <new>
#include <stdexcept>

namespace gander::learning {
namespace {

class NativeEngine final : public Engine {
 public:
  NativeEngine(const Parameters& parameters, const kernels::Table& table)
      : parameters_(parameters), kernels_(table) {}

  Tensor parameter(const Parameter& place) override {
    return {this, place.rows, place.columns, parameters_.values().data() + place.offset};
  }

  Tensor input(const float* values, size_t rows, size_t columns, bool copies) override {
    if (!copies) return {this, rows, columns, values};
    return fill(rows, columns, [&](float* out) { std::copy_n(values, rows * columns, out); });
  }

  const float* read(const Tensor& x) override { return data(x); }

  Tensor dense(const Tensor& x, const Tensor& weights, const Tensor& bias, Activation activation) override {
    return fill(x.rows, weights.columns, [&](float* out) {
      kernels_.multiply(
          {data(x), x.columns, 1, data(weights), x.columns, data(bias), 0, activation == Activation::relu},
          out, {x.rows, weights.columns});
    });
  }

  Tensor layer_norm(const Tensor& x, const Tensor& gain, const Tensor& offset) override {
    return fill(x.rows, x.columns,
                [&](float* out) { kernels_.layer_norm(data(x), data(gain), data(offset), out, shape(x)); });
  }

  Tensor gather(const Tensor& x, const Adjacency& adjacency, Reduce reduce) override {
    return fill(adjacency.size(), x.columns,
                [&](float* out) { kernels_.gather(data(x), lists_of(adjacency), reduce, out, x.columns); });
  }

  Tensor gru_gates(const Tensor& from_input, const Tensor& from_state, const Tensor& state) override {
    return fill(state.rows, state.columns, [&](float* out) {
      kernels_.gru({data(from_input), data(from_state), data(state)}, out, shape(state));
    });
  }

  Tensor arithmetic(const Tensor& left, const Tensor& right, Arithmetic operation) override {
    return fill(left.rows, left.columns, [&](float* out) {
      kernels_.arithmetic(data(left), data(right), shape(right), operation, out, shape(left));
    });
  }

  Tensor activate(const Tensor& x, Activation activation) override {
    return fill(x.rows, x.columns,
                [&](float* out) { kernels_.activate(data(x), activation, out, x.size()); });
  }

  Tensor join(const std::vector<Tensor>& parts, bool side_by_side) override {
    size_t extent = 0;
    for (const Tensor& part : parts) extent += side_by_side ? part.columns : part.rows;
    if (!side_by_side) {
      return fill(extent, parts[0].columns, [&](float* out) {
        for (const Tensor& part : parts) out = std::copy_n(data(part), part.size(), out);
      });
    }
    return fill(parts[0].rows, extent, [&](float* out) {
      for (size_t row = 0; row < parts[0].rows; ++row) {
        for (const Tensor& part : parts)
          out = std::copy_n(data(part) + row * part.columns, part.columns, out);
      }
    });
  }

  Tensor reshape(const Tensor& x, size_t columns) override {
    return {this, x.size() / columns, columns, x.content, x.owner};
  }

  Tensor detach(const Tensor& x) override { return x; }

  void backward(const std::vector<Slope>& /*slopes*/, float* /*gradient*/) override {
    throw std::logic_error("this engine was not made for training");
  }

 private:
  struct Buffer {
    std::shared_ptr<float> values;
    size_t capacity = 0;
  };

  static const float* data(const Tensor& x) { return static_cast<const float*>(x.content); }
  static kernels::Shape shape(const Tensor& x) { return {x.rows, x.columns}; }

  // Buffers that no tensor holds are used again, which keeps them in the cache and spares page faults.
  Buffer& free_buffer(size_t size) {
    Buffer* best = nullptr;
    for (Buffer& buffer : buffers_) {
      if (buffer.values.use_count() > 1) continue;
      // The smallest that is large enough, or else the largest.
      if (best == nullptr ||
          (best->capacity < size ? buffer.capacity > best->capacity
                                 : buffer.capacity >= size && buffer.capacity < best->capacity))
        best = &buffer;
    }
    Buffer& chosen = best != nullptr ? *best : buffers_.emplace_back();
    if (!chosen.values || chosen.capacity < size) {
      constexpr std::align_val_t kCacheLine{64};
      chosen = {};
      const size_t capacity = size + size / 8;
      chosen = {{static_cast<float*>(::operator new(capacity * sizeof(float), kCacheLine)),
                 [](float* values) { ::operator delete(values, kCacheLine); }},
                capacity};
    }
    return chosen;
  }

  template <class Write>
  Tensor fill(size_t rows, size_t columns, const Write& write) {
    const std::shared_ptr<float>& values = free_buffer(rows * columns).values;
    write(values.get());
    return {this, rows, columns, values.get(), values};
  }

  const Parameters& parameters_;
  const kernels::Table& kernels_;
  std::vector<Buffer> buffers_;
};

}  // namespace

std::unique_ptr<Engine> make_native_engine(const Parameters& parameters, const kernels::Table& table) {
  return std::make_unique<NativeEngine>(parameters, table);
}

}  // namespace gander::learning
