#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>

#include "benchmarks/suite/command_template.hpp"

namespace gander::benchmarks {

struct ProcessOptions {
  Words command;  // It starts with the program's absolute path.
  std::filesystem::path folder;
  std::filesystem::path log;  // Takes standard output and standard error.
  double time_limit = 0;
  int64_t memory_limit_kb = 0;
  double patience = 0;  // Seconds from the time limit to SIGTERM, for a program that keeps the limit itself.
  // A cluster cancels a job by signalling its processes one by one. Waiting this long after the program has
  // ended tells a cancelled run from a failed one.
  double cancel_delay = 0;
  std::function<void()> at_time_limit;
};

struct ProcessOutcome {
  int exit_code = 0;  // 128 plus the signal, if one ended the program.
  bool out_of_time = false;
  bool out_of_memory = false;
  double wall_seconds = 0;
  double cpu_seconds = 0;
  int64_t peak_memory_kb = 0;
};

// Runs a program as its own process group, and then ends and reaps every descendant of the caller, which
// must therefore be a worker of its own. There is no outcome if the caller is told to stop meanwhile.
std::optional<ProcessOutcome> supervise(const ProcessOptions& options);

// Runs a short-lived tool on the PATH and returns its standard output. If it fails, its complaint is thrown.
std::string output_of(const Words& command);

}  // namespace gander::benchmarks
