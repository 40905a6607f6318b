#pragma once

#include <span>
#include <string_view>

#include "base/random.hpp"
#include "benchmarks/examples/problem_writer.hpp"

namespace gander::benchmarks {

// Random solvable tasks for a domain of the IPC 2023 learning track. At a scale of 1 they have about as many
// goals and atoms as that domain's largest test task, and both grow in proportion to the scale.
struct IpcGenerator {
  std::string_view folder;
  std::string_view domain;
  void (*generate)(double scale, Random& random, ProblemWriter& problem);
};

std::span<const IpcGenerator> ipc_generators();

}  // namespace gander::benchmarks
