#include "benchmarks/examples/examples.hpp"

#include <fmt/core.h>

#include <array>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "benchmarks/examples/generators.hpp"

namespace gander::benchmarks {
namespace {

// Its tasks rise evenly in size.
struct Split {
  std::string_view folder;
  int task_count;
  int smallest;
  int largest;
};

constexpr std::array kSplits{
    Split{"training/easy", 60, 1, 20},
    Split{"testing/easy", 10, 5, 32},
    Split{"testing/medium", 10, 40, 220},
    Split{"testing/hard", 10, 280, 1000},
};

}  // namespace

std::span<const Example> examples() {
  static const std::array all{canals(), irrigation(), pottery()};
  return all;
}

const Example& find_example(std::string_view name) {
  for (const Example& example : examples()) {
    if (example.name == name) return example;
  }
  throw Error(ExitCode::bad_usage, fmt::format("there is no example named '{}'", name));
}

std::string generate_task(const Example& example, int64_t size, uint64_t seed) {
  if (size < 1 || size > kMaxExampleSize) {
    throw Error(ExitCode::bad_usage,
                fmt::format("the size must be from 1 to {}, not {}", kMaxExampleSize, size));
  }
  Random random(combine(seed, size));
  ProblemWriter problem;
  example.generate(static_cast<int>(size), random, problem);
  return fmt::format("; gander generate {} --size {} --seed {}\n{}", example.name, size, seed,
                     problem.text(fmt::format("{}-{}", example.name, size), example.name));
}

std::vector<GeneratedFile> generate_suite(const Example& example, uint64_t seed) {
  Random seeds(seed);
  std::vector<GeneratedFile> files{{"domain.pddl", std::string(example.domain)}};
  for (const Split& split : kSplits) {
    const int gaps = split.task_count - 1;
    for (int task = 0; task < split.task_count; ++task) {
      const int size = split.smallest + ((split.largest - split.smallest) * task + gaps / 2) / gaps;
      files.push_back({fmt::format("{}/p{:02}.pddl", split.folder, task + 1),
                       generate_task(example, size, seeds.below(1'000'000'000))});
    }
  }
  return files;
}

}  // namespace gander::benchmarks
