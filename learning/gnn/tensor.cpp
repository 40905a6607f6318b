#include "learning/gnn/tensor.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string>

#include "base/error.hpp"

namespace gander::learning {
namespace {

constexpr std::array<std::string_view, 3> kReductions{"sum", "mean", "max"};

void require(bool fits, const char* operation) {
  if (!fits) throw std::logic_error(std::string("the shapes do not fit in ") + operation);
}

bool is_row(const Tensor& x, size_t columns) {
  return x.rows == 1 && x.columns == columns;
}

Tensor take_in(Engine& engine, std::span<const float> values, size_t columns, bool copies) {
  require(columns > 0 && values.size() % columns == 0, "an input");
  return engine.input(values.data(), values.size() / columns, columns, copies);
}

Tensor arithmetic(const Tensor& left, const Tensor& right, Arithmetic operation) {
  require(
      (right.rows == left.rows || right.rows == 1) && (right.columns == left.columns || right.columns == 1),
      "arithmetic");
  return left.engine->arithmetic(left, right, operation);
}

Tensor join(const std::vector<Tensor>& parts, bool side_by_side) {
  require(!parts.empty(), "a join");
  for (const Tensor& part : parts)
    require(side_by_side ? part.rows == parts[0].rows : part.columns == parts[0].columns, "a join");
  return parts.size() == 1 ? parts[0] : parts[0].engine->join(parts, side_by_side);
}

}  // namespace

Tensor input(Engine& engine, std::span<const float> values, size_t columns) {
  return take_in(engine, values, columns, true);
}

Tensor borrow(Engine& engine, std::span<const float> values, size_t columns) {
  return take_in(engine, values, columns, false);
}

std::span<const float> values_of(const Tensor& x) {
  return {x.engine->read(x), x.size()};
}

std::vector<float> copy_of(const Tensor& x) {
  const std::span<const float> values = values_of(x);
  return {values.begin(), values.end()};
}

Tensor dense(const Tensor& x, const Tensor& weights, const Tensor& bias, Activation activation) {
  require(x.columns == weights.rows && (!bias || is_row(bias, weights.columns)), "a dense product");
  if (activation == Activation::none || activation == Activation::relu)
    return x.engine->dense(x, weights, bias, activation);
  return activate(x.engine->dense(x, weights, bias, Activation::none), activation);
}

Tensor layer_norm(const Tensor& x, const Tensor& gain, const Tensor& offset) {
  require(is_row(gain, x.columns) && is_row(offset, x.columns), "a norm");
  return x.engine->layer_norm(x, gain, offset);
}

Tensor gather(const Tensor& x, const Adjacency& adjacency, Reduce reduce) {
  require(adjacency.starts.back() == adjacency.senders.size() &&
              (adjacency.weights.empty() || adjacency.weights.size() == adjacency.senders.size()),
          "a gather");
  return x.engine->gather(x, adjacency, reduce);
}

Tensor gru_gates(const Tensor& from_input, const Tensor& from_state, const Tensor& state) {
  for (const Tensor* gates : {&from_input, &from_state})
    require(gates->rows == state.rows && gates->columns == 3 * state.columns, "a GRU");
  return state.engine->gru_gates(from_input, from_state, state);
}

Tensor operator+(const Tensor& left, const Tensor& right) {
  return arithmetic(left, right, Arithmetic::add);
}

Tensor operator-(const Tensor& left, const Tensor& right) {
  return arithmetic(left, right, Arithmetic::subtract);
}

Tensor operator*(const Tensor& left, const Tensor& right) {
  return arithmetic(left, right, Arithmetic::multiply);
}

Tensor operator/(const Tensor& left, const Tensor& right) {
  return arithmetic(left, right, Arithmetic::divide);
}

Tensor maximum(const Tensor& left, const Tensor& right) {
  return arithmetic(left, right, Arithmetic::max);
}

Tensor activate(const Tensor& x, Activation activation) {
  return activation == Activation::none ? x : x.engine->activate(x, activation);
}

Tensor join_columns(const std::vector<Tensor>& parts) {
  return join(parts, true);
}

Tensor join_rows(const std::vector<Tensor>& parts) {
  return join(parts, false);
}

Tensor reshape(const Tensor& x, size_t columns) {
  require(columns > 0 && x.size() % columns == 0, "a reshape");
  return x.engine->reshape(x, columns);
}

Tensor detach(const Tensor& x) {
  return x.engine->detach(x);
}

std::string_view name_of(Reduce reduce) {
  return kReductions[static_cast<size_t>(reduce)];
}

Reduce reduce_named(std::string_view name) {
  const auto found = std::ranges::find(kReductions, name);
  if (found == kReductions.end())
    throw Error(ExitCode::bad_input, "unknown aggregation: " + std::string(name));
  return static_cast<Reduce>(found - kReductions.begin());
}

}  // namespace gander::learning
