#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "learning/gnn/operations.hpp"
#include "learning/gnn/parameters.hpp"
#include "learning/graph/adjacency.hpp"

// Networks are written once, with the functions of tensor.hpp, and an engine runs them. The native engine has
// fused kernels, takes no time to start and cannot train. The libtorch engine is a module, loaded on demand.
// That module includes this file, so it has to stay valid C++17.
namespace gander::learning {

class Engine;

// A matrix of floats, with a row for each node, edge or graph. It never changes, and copies are cheap.
// A default one stands for "none".
struct Tensor {
  Engine* engine = nullptr;
  size_t rows = 0;
  size_t columns = 0;
  const void* content = nullptr;  // Only the engine knows what this is.
  std::shared_ptr<const void> owner;

  size_t size() const { return rows * columns; }
  explicit operator bool() const { return engine != nullptr; }
};

// The gradient of a loss with respect to one output of a network, row by row.
struct Slope {
  Tensor output;
  std::vector<float> values;
};

// One thread's means of running a network. tensor.hpp says what the operations do, and checks their shapes.
class Engine {
 public:
  virtual ~Engine() = default;

  virtual Tensor parameter(const Parameter& place) = 0;
  virtual Tensor input(const float* values, size_t rows, size_t columns, bool copies) = 0;
  virtual const float* read(const Tensor& x) = 0;

  virtual Tensor dense(const Tensor& x, const Tensor& weights, const Tensor& bias, Activation activation) = 0;
  virtual Tensor layer_norm(const Tensor& x, const Tensor& gain, const Tensor& offset) = 0;
  virtual Tensor gather(const Tensor& x, const Adjacency& adjacency, Reduce reduce) = 0;
  virtual Tensor gru_gates(const Tensor& from_input, const Tensor& from_state, const Tensor& state) = 0;
  virtual Tensor arithmetic(const Tensor& left, const Tensor& right, Arithmetic operation) = 0;
  virtual Tensor activate(const Tensor& x, Activation activation) = 0;
  virtual Tensor join(const std::vector<Tensor>& parts, bool side_by_side) = 0;
  virtual Tensor reshape(const Tensor& x, size_t columns) = 0;
  virtual Tensor detach(const Tensor& x) = 0;

  // Adds the loss's gradient with respect to the parameters to `gradient`. After this, tensors that were
  // computed before may be used again only through `detach`.
  virtual void backward(const std::vector<Slope>& slopes, float* gradient) = 0;
};

struct EngineOptions {
  std::string device = "cpu";  // Or "cuda".
  bool trains = false;
  bool plain = false;  // Use only libtorch's own operations, as a reference. A GPU always does.
};

// The parameters must outlive the engine, and the engine its tensors. Throws `unsupported` if it needs
// libtorch or a GPU and there is none.
std::unique_ptr<Engine> make_engine(const Parameters& parameters, const EngineOptions& options = {});

bool is_built_with_libtorch();

}  // namespace gander::learning
