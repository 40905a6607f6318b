#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/random.hpp"
#include "learning/csp/problem/problem.hpp"

namespace gander::csp {

inline constexpr uint32_t kMinGeneratedVariables = 12;
inline constexpr uint32_t kMaxGeneratedVariables = 100'000;

// A family of random problems to train on. Those of the paper are as it has them at `variables`. At other
// sizes, graphs keep their expected degrees.
struct Distribution {
  std::string_view name;
  uint32_t variables;
  Problem (*generate)(uint32_t variables, Random& random);
  // What suits local credit here: see `EpisodeOptions`. The more constraints stay violated, the less
  // pressure.
  double temperature;
  double pressure;
  double pressure_decay;
  uint64_t lone_updates = 0;  // See `PolicyTraining`.
};

std::vector<std::string> distribution_names();
// Throws `bad_usage` for an unknown name.
const Distribution& distribution_named(std::string_view name);

// The name of the distribution whose problems are built most like this one.
std::string_view nearest_distribution(const Problem& problem);

// Clauses of `length` distinct variables with random signs.
Problem random_formula(uint32_t variables, size_t clauses, size_t length, Random& random);

}  // namespace gander::csp
