#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "base/error.hpp"
#include "base/random.hpp"
#include "learning/gnn/layers.hpp"
#include "learning/gnn/native_engine.hpp"

namespace gander::learning {
namespace {

using Floats = std::vector<float>;

void check_close(const Floats& actual, const Floats& expected, float tolerance = 1e-4F) {
  REQUIRE(actual.size() == expected.size());
  float worst = 0;
  for (size_t index = 0; index < actual.size(); ++index) {
    const float gap = std::abs(actual[index] - expected[index]) / (1 + std::abs(expected[index]));
    if (!(gap <= worst)) worst = gap;
  }
  CHECK(worst < tolerance);
}

Adjacency random_adjacency(Random& random, size_t receivers, size_t senders, bool is_weighted) {
  Adjacency adjacency;
  for (size_t receiver = 0; receiver < receivers; ++receiver) {
    for (uint32_t count = random.below(5); count > 0; --count) {
      adjacency.add(random.below(senders));
      if (is_weighted) adjacency.weights.push_back(1 + random.below(3));
    }
    adjacency.end_receiver();
  }
  return adjacency;
}

// Uses every operation, on shapes that the seed draws. Its inputs are parameters, so that they have
// gradients.
struct Medley {
  explicit Medley(uint64_t seed)
      : random(seed),
        rows(1 + random.below(seed % 3 == 0 ? 120 : 12)),
        width(random.pick(std::vector<size_t>{3, 7, 16, 21, 32, 48, 85})),
        reduce(static_cast<Reduce>(seed % 3)),
        adjacency(random_adjacency(random, rows, 2 * rows, seed % 2 == 0)),
        parameters(seed),
        start(parameters.add("start", rows, width, 1)),
        offer(parameters, "offer", {width, width, 2 * width}, false),
        norm(parameters, "norm", 2 * width),
        gru(parameters, "gru", width, width),
        gate(parameters, "gate", 2 * width, 1) {
    for (const auto& [name, place] : parameters.named()) {
      if (name == "norm.gain")
        std::generate_n(parameters.edit() + place.offset, place.size(), [&] { return 1 + random.uniform(); });
    }
  }

  Tensor operator()(Engine& engine) const {
    const Tensor x = engine.parameter(start);
    const Tensor state = gru(gather(reshape(norm(offer(x)), width), adjacency, reduce), x);
    const Tensor both =
        join_columns({activate(state, Activation::leaky_relu), activate(x, Activation::sigmoid)});
    const Tensor gated = state * gate(both, Activation::sigmoid);
    const Tensor two = input(engine, Floats{2}, 1);
    return join_rows(
        {maximum(gated, x) / (activate(x, Activation::exp) + two), gated - activate(x, Activation::relu)});
  }

  Floats gradient(const EngineOptions& options, const Floats& slope) const {
    const auto engine = make_engine(parameters, options);
    Floats result(parameters.values().size());
    engine->backward({{(*this)(*engine), slope}}, result.data());
    return result;
  }

  Floats random_slope() {
    Floats slope(2 * rows * width);
    for (float& value : slope) value = random.uniform() - 0.5;
    return slope;
  }

  Random random;
  size_t rows;
  size_t width;
  Reduce reduce;
  Adjacency adjacency;
  Parameters parameters;
  Parameter start;
  Perceptron offer;
  LayerNorm norm;
  Gru gru;
  Dense gate;
};

TEST_CASE("a gather reduces its senders' rows, and gives zeros where there are none") {
  const Parameters none;
  const auto engine = make_engine(none);
  const Tensor x = input(*engine, Floats{1, -2, 4, -8}, 2);
  const Adjacency adjacency{{0, 2, 2, 3}, {0, 1, 1}, {2, 1, 5}};
  CHECK(copy_of(gather(x, adjacency, Reduce::sum)) == Floats{6, -12, 0, 0, 20, -40});
  check_close(copy_of(gather(x, adjacency, Reduce::mean)), {2, -4, 0, 0, 4, -8});
  CHECK(copy_of(gather(x, adjacency, Reduce::max)) == Floats{4, -2, 0, 0, 4, -8});
  CHECK_THROWS_AS(dense(x, reshape(x, 1)), std::logic_error);
}

TEST_CASE("kernels of every width agree, also on extreme inputs") {
  for (uint64_t seed = 0; seed < 30; ++seed) {
    const Medley medley(seed);
    const auto narrow = make_native_engine(medley.parameters, kernels::widest(4));
    for (const size_t lanes : {8, 16}) {
      const auto wide = make_native_engine(medley.parameters, kernels::widest(lanes));
      check_close(copy_of(medley(*wide)), copy_of(medley(*narrow)));
      const Tensor extremes = input(*wide, Floats{-1e30, -100, 0, 100, 1e30}, 5);
      check_close(copy_of(activate(extremes, Activation::sigmoid)), {0, 0, 0.5, 1, 1});
      // With its gates half open and no state, a GRU gives half the tanh of its candidate.
      const Tensor zeros = input(*wide, Floats(5), 5);
      check_close(copy_of(gru_gates(join_columns({zeros, zeros, extremes}),
                                    join_columns({zeros, zeros, zeros}), zeros)),
                  {-0.5, -0.5, 0, 0.5, 0.5});
    }
  }
}

TEST_CASE("fused operations agree with libtorch's own, forward and backward" *
          doctest::skip(!is_built_with_libtorch())) {
  for (uint64_t seed = 0; seed < 30; ++seed) {
    CAPTURE(seed);
    Medley medley(seed);
    const auto reference = make_engine(medley.parameters, {.plain = true});
    const Floats expected = copy_of(medley(*reference));
    for (const bool trains : {false, true}) {
      const auto engine = make_engine(medley.parameters, {.trains = trains});
      check_close(copy_of(medley(*engine)), expected);
    }
    const Floats slope = medley.random_slope();
    check_close(medley.gradient({.trains = true}, slope),
                medley.gradient({.trains = true, .plain = true}, slope), 1e-3F);
  }
}

TEST_CASE("the gradient of a gather matches finite differences" * doctest::skip(!is_built_with_libtorch())) {
  Random random(1);
  for (const Reduce reduce : {Reduce::sum, Reduce::mean, Reduce::max}) {
    Parameters parameters;
    const Parameter x = parameters.add("x", 9, 19, 0);
    Floats spaced(x.size());  // No two are so close that a step changes a maximum.
    std::iota(spaced.begin(), spaced.end(), 0.0F);
    random.shuffle(spaced);
    std::ranges::copy(spaced, parameters.edit());
    const Adjacency adjacency = random_adjacency(random, 12, x.rows, true);
    Floats slope(adjacency.size() * x.columns);
    for (float& value : slope) value = random.uniform();
    const auto engine = make_engine(parameters, {.trains = true});
    const auto loss = [&] {
      const Floats out = copy_of(gather(engine->parameter(x), adjacency, reduce));
      return std::inner_product(out.begin(), out.end(), slope.begin(), 0.0, std::plus(),
                                std::multiplies<double>());
    };
    Floats gradient(x.size());
    engine->backward({{gather(engine->parameter(x), adjacency, reduce), slope}}, gradient.data());
    Floats differences;
    const double before = loss();
    for (size_t index = 0; index < x.size(); ++index) {
      parameters.edit()[index] += 0.25F;
      differences.push_back(4 * (loss() - before));
      parameters.edit()[index] -= 0.25F;
    }
    check_close(gradient, differences, 1e-3F);
  }
}

TEST_CASE("a GPU agrees with the CPU, or is refused by name" * doctest::skip(!is_built_with_libtorch())) {
  Medley medley(3);
  const Floats slope = medley.random_slope();
  try {
    check_close(medley.gradient({.device = "cuda", .trains = true}, slope),
                medley.gradient({.trains = true}, slope), 1e-2F);
  } catch (const Error& error) {
    CHECK(error.code() == ExitCode::unsupported);
    CHECK(std::string(error.what()).starts_with("--device cuda needs a GPU"));
  }
}

}  // namespace
}  // namespace gander::learning
