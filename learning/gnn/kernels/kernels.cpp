#include "learning/gnn/kernels/kernels.hpp"

#include "learning/gnn/kernels/lanes.hpp"

namespace gander::learning::kernels {
namespace {

// A tile of the product stays in registers, of which there are 32 with the widest vectors and else 16.
constexpr size_t kTileVectors = kLanes == 16 ? 4 : 2;
constexpr size_t kTileRows = 6;

template <size_t Rows, class Access>
[[gnu::always_inline]] inline void multiply_tile(const Product& product, size_t first_row, size_t column,
                                                 float* out, size_t columns, Access access) {
  Vector sums[Rows][Access::kCount];
#pragma GCC unroll 32
  for (size_t cell = 0; cell < Rows * Access::kCount; ++cell) {
    const size_t row = cell / Access::kCount;
    const size_t part = cell % Access::kCount;
    const size_t at = (first_row + row) * product.start_stride + column + part * kLanes;
    sums[row][part] = product.start == nullptr ? Vector{} : access.load(product.start + at);
  }
  const float* left = product.left + first_row * product.row_stride;
  const float* right = product.right + column;
  for (size_t step = 0; step < product.depth; ++step, left += product.depth_stride, right += columns) {
#pragma GCC unroll 32
    for (size_t cell = 0; cell < Rows * Access::kCount; ++cell) {
      const size_t row = cell / Access::kCount;
      const size_t part = cell % Access::kCount;
      sums[row][part] += left[row * product.row_stride] * access.load(right + part * kLanes);
    }
  }
#pragma GCC unroll 32
  for (size_t cell = 0; cell < Rows * Access::kCount; ++cell) {
    const size_t row = cell / Access::kCount;
    const size_t part = cell % Access::kCount;
    access.store(out + (first_row + row) * columns + column + part * kLanes,
                 product.relu ? larger(sums[row][part], Vector{}) : sums[row][part]);
  }
}

void multiply(const Product& given, float* out, Shape shape) {
  constexpr size_t kBandRows = 8 * kTileRows;  // Their inputs stay in the nearest cache for all columns.
  const Product product = given;
  for (size_t band = 0; band < shape.rows; band += kBandRows) {
    const size_t end = band + kBandRows < shape.rows ? band + kBandRows : shape.rows;
    across<kTileVectors>(shape.columns, [&](size_t column, auto access) {
      constexpr size_t kRows = decltype(access)::kCount == kTileVectors ? kTileRows : 8;
      size_t row = band;
      for (; row + kRows <= end; row += kRows)
        multiply_tile<kRows>(product, row, column, out, shape.columns, access);
      for (; row + 2 <= end; row += 2) multiply_tile<2>(product, row, column, out, shape.columns, access);
      if (row < end) multiply_tile<1>(product, row, column, out, shape.columns, access);
    });
  }
}

void sum_slopes(const float* slope, const float* relu_out, float* masked, float* sums, Shape shape) {
  for (size_t at = 0; at < shape.rows * shape.columns; at += shape.columns) {
    across(shape.columns, [&](size_t column, auto access) {
      Vector lanes = access.load(slope + at + column);
      if (relu_out != nullptr) {
        lanes = access.load(relu_out + at + column) > 0 ? lanes : Vector{};
        access.store(masked + at + column, lanes);
      }
      access.store(sums + column, access.load(sums + column) + lanes);
    });
  }
}

struct Moments {
  float mean;
  float scale;  // One over the standard deviation.
};

// Rows are measured a few at a time, so that their long chains of latency overlap.
template <class Visit>
[[gnu::always_inline]] inline void with_moments(const float* x, Shape shape, const Visit& visit) {
  const float share = 1 / static_cast<float>(shape.columns);
  for (size_t first = 0; first < shape.rows; first += kLanes) {
    const size_t count = shape.rows - first < kLanes ? shape.rows - first : kLanes;
    const float* rows = x + first * shape.columns;
    float means[kLanes];
    float scales[kLanes] = {};
    for (size_t row = 0; row < count; ++row) {
      Vector sum{};
      across(shape.columns,
             [&](size_t column, auto access) { sum += access.load(rows + row * shape.columns + column); });
      means[row] = total(sum) * share;
    }
    for (size_t row = 0; row < count; ++row) {
      Vector sum{};
      across(shape.columns, [&](size_t column, auto access) {
        const Vector centred = access.keep(access.load(rows + row * shape.columns + column) - means[row]);
        sum += centred * centred;
      });
      scales[row] = total(sum);
    }
    for (float& scale : scales) scale = 1 / __builtin_sqrtf(scale * share + kNormEpsilon);
    for (size_t row = 0; row < count; ++row)
      visit((first + row) * shape.columns, Moments{means[row], scales[row]});
  }
}

void layer_norm(const float* x, const float* gain, const float* offset, float* out, Shape shape) {
  with_moments(x, shape, [&](size_t at, Moments moments) {
    across(shape.columns, [&](size_t column, auto access) {
      const Vector normal = (access.load(x + at + column) - moments.mean) * moments.scale;
      access.store(out + at + column, normal * access.load(gain + column) + access.load(offset + column));
    });
  });
}

void layer_norm_back(const float* x, const float* gain, const float* slope, float* x_slope, float* gain_slope,
                     float* offset_slope, Shape shape) {
  const float share = 1 / static_cast<float>(shape.columns);
  with_moments(x, shape, [&](size_t at, Moments moments) {
    Vector sum{};
    Vector product_sum{};
    across(shape.columns, [&](size_t column, auto access) {
      const Vector normal = (access.load(x + at + column) - moments.mean) * moments.scale;
      const Vector lanes = access.load(slope + at + column);
      access.store(gain_slope + column, access.load(gain_slope + column) + lanes * normal);
      access.store(offset_slope + column, access.load(offset_slope + column) + lanes);
      sum += lanes * access.load(gain + column);
      product_sum += lanes * access.load(gain + column) * normal;
    });
    const float mean = total(sum) * share;
    const float mean_product = total(product_sum) * share;
    across(shape.columns, [&](size_t column, auto access) {
      const Vector normal = (access.load(x + at + column) - moments.mean) * moments.scale;
      const Vector lanes = access.load(slope + at + column) * access.load(gain + column);
      access.store(x_slope + at + column, (lanes - mean - normal * mean_product) * moments.scale);
    });
  });
}

[[gnu::always_inline]] inline float share_of(const Lists& lists, size_t receiver, Reduce reduce) {
  if (reduce != Reduce::mean) return 1;
  float sum = static_cast<float>(lists.starts[receiver + 1] - lists.starts[receiver]);
  if (lists.weights != nullptr) {
    sum = 0;
    for (uint32_t edge = lists.starts[receiver]; edge < lists.starts[receiver + 1]; ++edge)
      sum += lists.weights[edge];
  }
  return sum == 0 ? 0 : 1 / sum;
}

template <bool IsMax, bool IsWeighted>
void gather_as(const float* x, const Lists lists, Reduce reduce, float* out, size_t columns) {
  across<4>(columns, [&](size_t column, auto access) {
    constexpr size_t kCount = decltype(access)::kCount;
    for (size_t receiver = 0; receiver < lists.size; ++receiver) {
      const uint32_t first = lists.starts[receiver];
      const uint32_t end = lists.starts[receiver + 1];
      Vector reduced[kCount];
      for (Vector& lanes : reduced) lanes = all(IsMax && first < end ? -__builtin_inff() : 0);
      for (uint32_t edge = first; edge < end; ++edge) {
        const float* row = x + lists.senders[edge] * columns + column;
        for (size_t part = 0; part < kCount; ++part) {
          const Vector lanes = access.load(row + part * kLanes);
          reduced[part] = IsMax ? larger(reduced[part], lanes)
                                : reduced[part] + (IsWeighted ? lanes * lists.weights[edge] : lanes);
        }
      }
      const float share = IsMax ? 1 : share_of(lists, receiver, reduce);
      for (size_t part = 0; part < kCount; ++part)
        access.store(out + receiver * columns + column + part * kLanes, reduced[part] * share);
    }
  });
}

void gather(const float* x, const Lists& lists, Reduce reduce, float* out, size_t columns) {
  if (reduce == Reduce::max) {
    gather_as<true, false>(x, lists, reduce, out, columns);
  } else if (lists.weights != nullptr) {
    gather_as<false, true>(x, lists, reduce, out, columns);
  } else {
    gather_as<false, false>(x, lists, reduce, out, columns);
  }
}

void gather_back(const float* x, const Lists& given, Reduce reduce, const float* out, const float* slope,
                 float* x_slope, size_t columns) {
  const Lists lists = given;
  across<2>(columns, [&](size_t column, auto access) {
    constexpr size_t kCount = decltype(access)::kCount;
    for (size_t receiver = 0; receiver < lists.size; ++receiver) {
      const size_t at = receiver * columns + column;
      const float share = share_of(lists, receiver, reduce);
      Vector owed[kCount];
      for (size_t part = 0; part < kCount; ++part)
        owed[part] = access.load(slope + at + part * kLanes) * share;
      for (uint32_t edge = lists.starts[receiver], end = lists.starts[receiver + 1]; edge < end; ++edge) {
        for (size_t part = 0; part < kCount; ++part) {
          const size_t sender = lists.senders[edge] * columns + column + part * kLanes;
          Vector paid = owed[part];
          if (reduce == Reduce::max) {
            paid = access.load(x + sender) == access.load(out + at + part * kLanes) ? paid : Vector{};
            owed[part] -= paid;
          } else if (lists.weights != nullptr) {
            paid *= lists.weights[edge];
          }
          access.store(x_slope + sender, access.load(x_slope + sender) + paid);
        }
      }
    }
  });
}

struct Gates {
  Vector reset;
  Vector keep;
  Vector recalled;  // What the state gives to the candidate, before the reset.
  Vector candidate;
  Vector state;
};

// `visit` gets the places in a row of states and in a row of gates.
template <class Visit>
[[gnu::always_inline]] inline void with_gates(const GruInputs inputs, Shape shape, const Visit& visit) {
  const size_t width = shape.columns;
  for (size_t row = 0; row < shape.rows; ++row) {
    across(width, [&](size_t column, auto access) {
      const size_t at = 3 * row * width + column;
      const auto gate = [&](size_t place) {
        return sigmoid(access.load(inputs.from_input + place) + access.load(inputs.from_state + place));
      };
      const Vector reset = gate(at);
      const Vector recalled = access.load(inputs.from_state + at + 2 * width);
      const Vector candidate =
          hyperbolic_tangent(access.load(inputs.from_input + at + 2 * width) + reset * recalled);
      const Vector state = access.load(inputs.state + row * width + column);
      visit(row * width + column, at, Gates{reset, gate(at + width), recalled, candidate, state}, access);
    });
  }
}

void gru(const GruInputs& inputs, float* out, Shape shape) {
  with_gates(inputs, shape, [&](size_t at, size_t /*gates_at*/, const Gates& gates, auto access) {
    access.store(out + at, gates.candidate + gates.keep * (gates.state - gates.candidate));
  });
}

void gru_back(const GruInputs& inputs, const float* slope, float* from_input_slope, float* from_state_slope,
              float* state_slope, Shape shape) {
  with_gates(inputs, shape, [&](size_t at, size_t gates_at, const Gates& gates, auto access) {
    const Vector lanes = access.load(slope + at);
    const Vector candidate = lanes * (1 - gates.keep) * (1 - gates.candidate * gates.candidate);
    const Vector slopes[3] = {candidate * gates.recalled * gates.reset * (1 - gates.reset),
                              lanes * (gates.state - gates.candidate) * gates.keep * (1 - gates.keep),
                              candidate};
    for (size_t gate = 0; gate < 3; ++gate) {
      const size_t place = gates_at + gate * shape.columns;
      access.store(from_input_slope + place, slopes[gate]);
      access.store(from_state_slope + place, gate == 2 ? candidate * gates.reset : slopes[gate]);
    }
    access.store(state_slope + at, lanes * gates.keep);
  });
}

void arithmetic(const float* left, const float* right, Shape right_shape, Arithmetic operation, float* out,
                Shape shape) {
  const bool is_alike = right_shape.rows == shape.rows && right_shape.columns == shape.columns;
  const bool is_scalar = right_shape.rows * right_shape.columns == 1;
  if (is_alike || is_scalar) shape = {1, shape.rows * shape.columns};
  const auto apply = [&](const auto& combine) {
    for (size_t row = 0; row < shape.rows; ++row) {
      const float* other = right + (right_shape.rows == 1 ? 0 : row * right_shape.columns);
      const bool repeats = !is_alike && right_shape.columns == 1;
      across(shape.columns, [&](size_t column, auto access) {
        const size_t at = row * shape.columns + column;
        access.store(out + at,
                     combine(access.load(left + at), repeats ? all(*other) : access.load(other + column)));
      });
    }
  };
  if (operation == Arithmetic::add) apply([](Vector one, Vector other) { return one + other; });
  if (operation == Arithmetic::subtract) apply([](Vector one, Vector other) { return one - other; });
  if (operation == Arithmetic::multiply) apply([](Vector one, Vector other) { return one * other; });
  if (operation == Arithmetic::divide) apply([](Vector one, Vector other) { return one / other; });
  if (operation == Arithmetic::max) apply([](Vector one, Vector other) { return larger(one, other); });
}

void activate(const float* x, Activation activation, float* out, size_t count) {
  const auto apply = [&](const auto& function) {
    across(count, [&](size_t at, auto access) { access.store(out + at, function(access.load(x + at))); });
  };
  if (activation == Activation::relu) apply([](Vector lanes) { return larger(lanes, Vector{}); });
  if (activation == Activation::leaky_relu)
    apply([](Vector lanes) { return larger(lanes, kLeakySlope * lanes); });
  if (activation == Activation::sigmoid) apply([](Vector lanes) { return sigmoid(lanes); });
  if (activation == Activation::exp) apply([](Vector lanes) { return exponential(lanes); });
}

}  // namespace

template <>
const Table& table_for<kLanes>() {
  static constexpr Table kTable{kLanes,      multiply, sum_slopes, layer_norm, layer_norm_back, gather,
                                gather_back, gru,      gru_back,   arithmetic, activate};
  return kTable;
}

}  // namespace gander::learning::kernels
