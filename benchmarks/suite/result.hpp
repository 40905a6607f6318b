#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/function_ref.hpp"

namespace gander::benchmarks {

inline constexpr int kResultFormat = 1;
inline constexpr std::string_view kResultsFile = "results.jsonl";

// Statuses are stored as words, so that a release can count those that it does not know as unsolved.
inline constexpr std::string_view kSolved = "solved";
inline constexpr std::string_view kInvalid = "invalid";
inline constexpr std::string_view kTrained = "trained";

// One line of a results file. docs/bench.md describes the fields.
struct Result {
  std::string configuration;
  std::string domain;
  std::string task;  // Empty for a training run.
  std::string status;
  double wall_seconds = 0;
  double time_limit = 0;
  std::optional<double> cpu_seconds;
  std::optional<int64_t> peak_memory_kb;
  std::optional<int64_t> exit_code;
  std::optional<double> cost;
  std::optional<int64_t> length;
  std::optional<double> reference_cost;
  std::optional<int64_t> expanded;
  std::optional<int64_t> evaluated;
  std::optional<double> search_seconds;
  std::optional<std::string> message;
  std::optional<std::string> host;

  bool is_training() const { return task.empty(); }
  bool solved() const { return status == kSolved; }
};

// With its line break.
std::string format_result(const Result& result);

// Whether a name comes back from a results file as it went in, which holds for UTF-8.
bool is_storable(const std::string& name);

// How much of the text is whole lines. The rest is a write that was cut short or is still under way.
size_t complete_length(std::string_view text);

// Calls `take` for each line. `source` and `first_line` place the text in messages.
void parse_results(std::string_view text, const std::string& source, size_t first_line,
                   FunctionRef<void(Result&&)> take);

}  // namespace gander::benchmarks
