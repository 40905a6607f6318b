// Times the fused gather-and-reduce against libtorch's own operations, forward and backward, on one thread.

#include <fmt/core.h>

#include <algorithm>

#include "base/budget.hpp"
#include "base/random.hpp"
#include "learning/gnn/tensor.hpp"

namespace gander::learning {
namespace {

constexpr size_t kNodes = 10'000;
constexpr size_t kDegree = 10;
constexpr size_t kWidth = 64;
constexpr int kRepeats = 9;

double least_milliseconds(const Adjacency& adjacency, Reduce reduce, const EngineOptions& options) {
  Parameters parameters;
  const Parameter x = parameters.add("x", kNodes, kWidth, 1);
  const auto engine = make_engine(parameters, options);
  std::vector<float> gradient(x.size());
  std::vector<Slope> slopes{{{}, std::vector<float>(x.size(), 1)}};
  double least = 1e9;
  for (int repeat = 0; repeat < kRepeats; ++repeat) {
    const Clock::time_point start = Clock::now();
    slopes[0].output = gather(engine->parameter(x), adjacency, reduce);
    if (options.trains) engine->backward(slopes, gradient.data());
    least = std::min(least, 1000 * seconds_since(start));
  }
  return least;
}

void compare() {
  Random random(0);
  Adjacency adjacency;
  while (adjacency.size() < kNodes) {
    for (size_t edge = 0; edge < kDegree; ++edge) adjacency.add(random.below(kNodes));
    adjacency.end_receiver();
  }
  for (const Reduce reduce : {Reduce::sum, Reduce::mean, Reduce::max}) {
    for (const bool trains : {false, true}) {
      const double fused = least_milliseconds(adjacency, reduce, {.trains = trains});
      const double plain = least_milliseconds(adjacency, reduce, {.trains = trains, .plain = true});
      fmt::print("{}, {}: {:.2f} ms fused, {:.2f} ms plain, ratio {:.1f}\n", name_of(reduce),
                 trains ? "both ways" : "forward", fused, plain, plain / fused);
    }
  }
}

}  // namespace
}  // namespace gander::learning

int main() try {
  gander::learning::compare();
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
