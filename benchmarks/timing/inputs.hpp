#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace gander::benchmarks {

// The inputs of the timed commands, each generated when it is first asked for.
class Inputs {
 public:
  Inputs(std::filesystem::path folder, uint64_t seed) : folder_(std::move(folder)), seed_(seed) {}

  // A name such as "canals.pddl" or "graph.col" says what to make. inputs.cpp lists them.
  std::filesystem::path path(const std::string& name, int64_t size) const;

 private:
  std::filesystem::path folder_;
  uint64_t seed_;
};

}  // namespace gander::benchmarks
