#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace gander::benchmarks {

struct Case {
  std::string name;
  std::string unit;
  std::array<int64_t, 3> sizes;  // Small, usual and large.
  // A word "@NAME" is an input of the case's size, and "@NAME:SIZE" one of that size. "{size}" is the size.
  std::string command;
  std::vector<int> exit_codes{0};
  double time_limit = 30;
};

// Those on IPC domains are left out unless GANDER_DATA names a folder that holds them in ipc23lt/.
std::vector<Case> timing_cases();

}  // namespace gander::benchmarks
