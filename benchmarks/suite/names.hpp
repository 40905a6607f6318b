#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace gander::benchmarks {

// Puts "p2" before "p10".
struct NaturalOrder {
  bool operator()(const std::string& left, const std::string& right) const {
    return strverscmp(left.c_str(), right.c_str()) < 0;
  }
};

// The same on every machine and in every release, since hosts that share a folder must agree on it.
uint64_t stable_hash(std::string_view text);

// A file name that stands for this name alone, and cannot lead out of its folder.
std::string to_file_name(std::string_view name);

}  // namespace gander::benchmarks
