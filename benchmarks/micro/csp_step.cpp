// Times one inference step of the CSP network: the native engine against libtorch's own operations, both on
// one thread. The speed does not depend on the weights, so they are random.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/budget.hpp"
#include "learning/csp/policy/distributions.hpp"
#include "learning/csp/policy/policy.hpp"

namespace {

using namespace gander;
using namespace gander::csp;

struct Timing {
  double microseconds;
  std::vector<float> first_scores;
};

// The median of at least five steps and a third of a second.
Timing time_steps(const Policy& policy, const ValueGraph& graph, bool plain) {
  const auto actor = policy.make_actor({.plain = plain});
  const std::span<const float> scores = actor->score(graph);
  Timing timing{0, {scores.begin(), scores.end()}};
  std::vector<double> seconds;
  for (const auto start = Clock::now(); seconds.size() < 5 || seconds_since(start) < 0.33;) {
    const auto step_start = Clock::now();
    actor->score(graph);
    seconds.push_back(seconds_since(step_start));
  }
  std::ranges::sort(seconds);
  timing.microseconds = 1e6 * seconds[seconds.size() / 2];
  return timing;
}

void compare(std::string_view name, const Problem& problem) {
  const ValueGraph graph(problem);
  for (const size_t width : {16, 32, 128}) {
    const auto policy = make_network_policy({.width = width}, 0);
    const Timing native = time_steps(*policy, graph, false);
    const Timing plain = time_steps(*policy, graph, true);
    float difference = 0;
    for (size_t value = 0; value < graph.value_count(); ++value) {
      difference = std::max(difference, std::abs(native.first_scores[value] - plain.first_scores[value]));
    }
    fmt::print("{:<24} {:>7} {:>5} {:>10.0f} {:>11.0f} {:>6.1f} {:>11.1e}\n", name, graph.edge_count(), width,
               native.microseconds, plain.microseconds, plain.microseconds / native.microseconds, difference);
  }
}

}  // namespace

int main() try {
  Random random(0);
  fmt::print("{:<24} {:>7} {:>5} {:>10} {:>11} {:>6} {:>11}\n", "problem", "edges", "width", "native us",
             "libtorch us", "ratio", "difference");
  compare("3-SAT, 250 variables", random_formula(250, 1065, 3, random));
  compare("MAX-CUT, 800 vertices", distribution_named("maxcut").generate(800, random));
  compare("Model RB, 50 variables", distribution_named("rb").generate(50, random));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
