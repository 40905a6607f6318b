#include "learning/gnn/training.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "base/error.hpp"
#include "tests/support/sandbox.hpp"

namespace gander::learning {
namespace {

// Pulls each weight towards its own index, through noise.
struct Bowl {
  Bowl() { parameters.add("weights", 1, 4, 1); }

  double error() const {
    double sum = 0;
    for (size_t index = 0; index < 4; ++index) sum += std::pow(parameters.values()[index] - index, 2);
    return sum;
  }

  Curve run(const Regimen& regimen, uint64_t stop_at = UINT64_MAX) {
    StopSignal stop;
    const auto descend = [&](const Turn& turn) {
      for (size_t index = 0; index < 4; ++index)
        turn.gradient[index] += parameters.values()[index] - index + 0.1 * (turn.random.uniform() - 0.5);
      if (turn.update + 1 == stop_at) stop.requested = true;
      return error();
    };
    return train(parameters, regimen,
                 {descend, [&] { return Validation{validate ? validate() : error()}; },
                  [&](const CurvePoint& /*point*/) { written = parameters.values(); }},
                 stop);
  }

  Parameters parameters;
  std::function<double()> validate;
  std::vector<float> written;
};

TEST_CASE("training finds a minimum, and an interrupted run ends where a whole one does") {
  const test::Sandbox sandbox;
  const Regimen regimen{.updates = 400,
                        .rate = 0.05,
                        .validate_every = 50,
                        .threads = 2,
                        .checkpoint = sandbox.path("saved"),
                        .subject = "bowl"};
  Bowl whole;
  CHECK(whole.run(regimen).size() == 8);
  CHECK(whole.error() < 0.01);
  CHECK(whole.written == whole.parameters.values());
  CHECK(!sandbox.has("saved"));

  Bowl().run(regimen, 100);
  REQUIRE(sandbox.has("saved"));
  Regimen other = regimen;
  other.subject = "plate";
  CHECK_THROWS_WITH_AS(Bowl().run(other), doctest::Contains("other inputs or options"), Error);
  Bowl resumed;
  CHECK(resumed.run(regimen).size() == 8);
  CHECK(resumed.parameters.values() == whole.parameters.values());

  sandbox.write("saved", R"({"format":"gander-model",)");
  CHECK_THROWS_WITH_AS(Bowl().run(regimen), doctest::Contains("damaged"), Error);
}

TEST_CASE("training keeps the best weights, and ends when the rate has fallen three times") {
  Bowl bowl;
  std::vector<float> first;
  double error = 0;
  bowl.validate = [&] {
    if (first.empty()) first = bowl.parameters.values();
    return ++error;
  };
  const Curve curve = bowl.run({.rate = 0.01, .patience = 2, .validate_every = 1});
  CHECK(curve.size() == 7);
  CHECK(curve.back().rate == doctest::Approx(1e-4).scale(0));
  CHECK(bowl.parameters.values() == first);
}

}  // namespace
}  // namespace gander::learning
