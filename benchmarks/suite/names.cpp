#include "benchmarks/suite/names.hpp"

#include <fmt/core.h>

#include "base/hash.hpp"

namespace gander::benchmarks {

uint64_t stable_hash(std::string_view text) {
  uint64_t hash = text.size();
  for (const unsigned char byte : text) hash = combine(hash, byte);
  return hash;
}

std::string to_file_name(std::string_view name) {
  std::string file;
  for (const unsigned char byte : name) {
    if (byte < ' ' || byte == '/' || byte == '%' || (byte == '.' && file.empty())) {
      file += fmt::format("%{:02X}", byte);
    } else {
      file += static_cast<char>(byte);
    }
  }
  return file;
}

}  // namespace gander::benchmarks
