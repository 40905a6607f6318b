#include "cli/watchdog.hpp"

#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <string>

#include "base/files.hpp"
#include "cli/output.hpp"

namespace gander::cli {
namespace {

const Clock::time_point kStart = Clock::now();

sigset_t ending_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM, SIGXCPU}) sigaddset(&signals, signal);
  return signals;
}

}  // namespace

Clock::time_point process_start() {
  return kStart;
}

// `getrusage` would count the memory of the process that started this one.
int64_t peak_memory_kb() {
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with("VmHWM:")) return std::stoll(line.substr(std::strlen("VmHWM:")));
  }
  return 0;
}

Watchdog::Watchdog(Limits limits, std::function<bool(ExitCode)> report)
    : limits_(limits), report_(std::move(report)) {
  const sigset_t signals = ending_signals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  thread_ = std::thread([this] { watch(); });
}

Watchdog::~Watchdog() {
  is_dismissed_ = true;
  thread_.join();
  const sigset_t signals = ending_signals();
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
}

void Watchdog::watch() {
  const sigset_t signals = ending_signals();
  const timespec pause{.tv_nsec = 5'000'000};
  while (!is_dismissed_) {
    const int signal = sigtimedwait(&signals, nullptr, &pause);
    if (signal == SIGINT || signal == SIGTERM) finish(ExitCode::gave_up, signal);
    if (signal == SIGXCPU || (limits_.seconds > 0 && seconds_since(kStart) >= limits_.seconds)) {
      finish(ExitCode::out_of_time);
    }
    if (limits_.mebibytes > 0 && static_cast<double>(peak_memory_kb()) > 1024 * limits_.mebibytes) {
      finish(ExitCode::out_of_memory);
    }
  }
}

void Watchdog::finish(ExitCode code, int signal) {
  file_write_mutex().lock();
  try {
    if (report_(code)) std::_Exit(0);
  } catch (const Error& error) {
    print_failure(error.code(), error.what(), false);
    std::_Exit(static_cast<int>(error.code()));
  }
  if (signal != 0) {
    const sigset_t signals = ending_signals();
    std::signal(signal, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
    std::raise(signal);
  }
  std::_Exit(static_cast<int>(code));
}

}  // namespace gander::cli
