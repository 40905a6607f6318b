#include "tests/fuzz/target.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "base/error.hpp"

namespace gander::fuzz {

void require(bool condition) {
  if (!condition) std::abort();
}

std::string_view take_part(std::string_view& input) {
  constexpr std::string_view kSeparator = "%%";
  const std::string_view part = input.substr(0, input.find(kSeparator));
  input.remove_prefix(std::min(input.size(), part.size() + kSeparator.size()));
  return part;
}

bool may_be_large(std::string_view input) {
  for (size_t end = 0, start = 0; (start = input.find_first_of("123456789", end)) != input.npos;) {
    end = std::min(input.find_first_not_of("0123456789", start), input.size());
    if (end - start >= 4 && end - start <= 8) return true;
  }
  return false;
}

std::string resaved(std::string_view text) {
  if (text.find('\n') == text.npos) return std::string(text);
  std::string result = "\r\n";
  for (const char symbol : text) result += symbol == '\n' ? "\r\n\t\r\n" : std::string_view(&symbol, 1);
  if (result.ends_with("\r\n")) result.resize(result.size() - 2);
  return result;
}

}  // namespace gander::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using gander::ExitCode;
  try {
    gander::fuzz::try_input({reinterpret_cast<const char*>(data), size});
  } catch (const gander::Error& error) {
    gander::fuzz::require(error.code() == ExitCode::bad_input || error.code() == ExitCode::unsupported ||
                          error.code() == ExitCode::invalid_answer);
  }
  return 0;
}
