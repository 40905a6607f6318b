#include "benchmarks/suite/planner_log.hpp"

#include <charconv>
#include <sstream>

#include "base/descriptor.hpp"

namespace gander::benchmarks {
namespace {

constexpr off_t kLogEndBytes = 1 << 20;
constexpr size_t kMaxMessageBytes = 300;

// The last number that stands between the two texts.
template <class Number>
std::optional<Number> last_number(std::string_view log, std::string_view before, std::string_view after) {
  for (size_t at = log.rfind(before); at != std::string_view::npos; at = log.substr(0, at).rfind(before)) {
    const size_t start = std::min(log.find_first_not_of(' ', at + before.size()), log.size());
    Number number = 0;
    const auto [end, error] = std::from_chars(log.data() + start, log.data() + log.size(), number);
    const bool plausible = error == std::errc() && number >= 0 && static_cast<double>(number) < 1e18;
    if (plausible && log.substr(end - log.data()).starts_with(after)) return number;
  }
  return std::nullopt;
}

template <class Number>
void read_figure(std::string_view log, std::string_view json_key, std::string_view label,
                 std::string_view unit, std::optional<Number>& figure) {
  figure = last_number<Number>(log, json_key, "");
  if (!figure) figure = last_number<Number>(log, label, unit);
}

}  // namespace

std::string read_log_end(const std::filesystem::path& path) {
  const Descriptor file = open_for_reading(path);
  // In a shorter file this fails and leaves the position at the start.
  lseek(file.number(), -kLogEndBytes, SEEK_END);
  return file.read_rest();
}

void read_statistics(const std::string& log, Result& result) {
  read_figure(log, "\"expanded\":", "Expanded", " state(s)", result.expanded);
  read_figure(log, "\"evaluated\":", "Evaluated", " state(s)", result.evaluated);
  read_figure(log, "\"search_seconds\":", "Search time:", "", result.search_seconds);
}

std::string last_words(const std::string& log) {
  std::istringstream lines(log);
  std::string last;
  for (std::string line; std::getline(lines >> std::ws, line);) {
    if (!line.starts_with('{')) last = line.substr(0, kMaxMessageBytes);
  }
  return last;
}

}  // namespace gander::benchmarks
