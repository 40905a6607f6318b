#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/random.hpp"

// Gander's own example domains. Every task that they generate is solvable.
namespace gander::benchmarks {

class ProblemWriter;

inline constexpr int64_t kMaxExampleSize = 1'000'000;

struct Example {
  std::string_view name;
  std::string_view summary;
  std::string_view domain;  // The PDDL text.
  void (*generate)(int size, Random& random, ProblemWriter& problem);
};

std::span<const Example> examples();

// Throws `bad_usage` for an unknown name.
const Example& find_example(std::string_view name);

// The PDDL text of a task. `size` counts its pots, crates or beds, from 1 to `kMaxExampleSize`.
std::string generate_task(const Example& example, int64_t size, uint64_t seed);

struct GeneratedFile {
  std::filesystem::path path;
  std::string text;
};

// The domain, training tasks and test tasks, with relative paths in the layout of the IPC learning track.
std::vector<GeneratedFile> generate_suite(const Example& example, uint64_t seed);

}  // namespace gander::benchmarks
