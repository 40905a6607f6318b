#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <thread>

#include "base/budget.hpp"
#include "base/error.hpp"

namespace gander::cli {

// Limits count from here.
Clock::time_point process_start();
int64_t peak_memory_kb();

// Ends the process when a limit is reached or a signal arrives, whatever its other threads are doing, but
// never in the middle of writing a file. Make it before any other thread, so that all leave signals to it.
class Watchdog {
 public:
  struct Limits {
    double seconds = 0;  // Zero means no limit.
    double mebibytes = 0;
  };

  // `report` prints the last words, given the exit code: `out_of_time`, `out_of_memory` or, for SIGINT and
  // SIGTERM, `gave_up`. It returns true if a result has been written, and the process then exits with 0.
  // It runs under `file_write_mutex`.
  Watchdog(Limits limits, std::function<bool(ExitCode)> report);
  ~Watchdog();

  // Ends the process now as a limit would, without first freeing what may be gigabytes in small pieces.
  [[noreturn]] void finish(ExitCode code, int signal = 0);

 private:
  void watch();

  Limits limits_;
  std::function<bool(ExitCode)> report_;
  std::atomic<bool> is_dismissed_ = false;
  std::thread thread_;
};

}  // namespace gander::cli
