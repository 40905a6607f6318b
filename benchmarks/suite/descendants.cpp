#include "benchmarks/suite/descendants.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>
#include <string_view>

#include "base/descriptor.hpp"

namespace gander::benchmarks {
namespace {

// It is 0 once the process has gone.
int64_t read_field(pid_t process, std::string_view file, std::string_view label) {
  const std::string text = open_for_reading(fmt::format("/proc/{}/{}", process, file)).read_rest();
  const size_t at = text.find(label);
  return at == std::string::npos ? 0 : std::strtoll(text.c_str() + at + label.size(), nullptr, 10);
}

}  // namespace

bool Descendants::is_descendant(pid_t process) {
  if (process <= 1) return false;
  if (const auto found = known_.find(process); found != known_.end()) return found->second;
  // A parent that ends meanwhile hands its children on, so a "no" holds only if the parent is still the same.
  for (pid_t parent = -1;;) {
    const auto now = static_cast<pid_t>(read_field(process, "status", "\nPPid:"));
    if (now == parent) return known_[process] = false;
    parent = now;
    if (parent == getpid() || is_descendant(parent)) return known_[process] = true;
  }
}

std::vector<pid_t> Descendants::list() {
  std::vector<pid_t> descendants;
  std::map<pid_t, bool> alive;
  std::error_code error;
  for (std::filesystem::directory_iterator entry("/proc", error); entry != end(entry);
       entry.increment(error)) {
    const auto process = static_cast<pid_t>(std::strtol(entry->path().filename().c_str(), nullptr, 10));
    const bool ours = is_descendant(process);
    alive[process] = ours;
    if (ours) descendants.push_back(process);
  }
  known_ = std::move(alive);
  return descendants;
}

int64_t Descendants::memory_kb() {
  int64_t total = 0;
  for (const pid_t process : list()) total += read_field(process, "status", "\nVmRSS:");
  return total;
}

int64_t Descendants::unshared_memory_kb() {
  int64_t total = 0;
  for (const pid_t process : list()) total += read_field(process, "smaps_rollup", "\nPss:");
  return total;
}

}  // namespace gander::benchmarks
