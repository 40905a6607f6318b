#pragma once

#include <cmath>

#include "benchmarks/examples/examples.hpp"
#include "benchmarks/examples/problem_writer.hpp"

// Each example lives in a file of its name, beside its domain.
namespace gander::benchmarks {

Example canals();
Example irrigation();
Example pottery();

inline int whole_root(int size) {
  return static_cast<int>(std::sqrt(size));
}

}  // namespace gander::benchmarks
