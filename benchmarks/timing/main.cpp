// Times each command and Python call on freshly generated inputs of three sizes, and prints a Markdown table.
// Usage: timing_benchmark [GLOB [SEED [FOLDER]]]. The glob picks cases by name. A folder keeps the inputs.
// It runs the `gander` and `python3` on the PATH, and exits 1 if a run fails.
#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <random>

#include "benchmarks/suite/process.hpp"
#include "benchmarks/suite/workers.hpp"
#include "benchmarks/timing/cases.hpp"
#include "benchmarks/timing/inputs.hpp"

namespace gander::benchmarks {
namespace {

namespace fs = std::filesystem;

constexpr int64_t kMemoryLimitKb = int64_t{16} << 20;
constexpr double kRepeatedBelow = 0.3;  // Seconds. Of such runs, the quickest of three counts.

// A process inherits the peak memory of its parent, so this one must stay small.
void in_worker(FunctionRef<void()> work) {
  Workers workers;
  workers.start(work);
  while (workers.size() > 0) workers.wait(1000);
}

Words command_of(const Case& timed, int64_t size, const Inputs& inputs) {
  Words words = split_words(timed.command);
  for (std::string& word : words) {
    if (word == "{size}") word = std::to_string(size);
    if (!word.starts_with('@')) continue;
    const size_t colon = word.find(':');
    word = inputs.path(word.substr(1, colon - 1),
                       colon == std::string::npos ? size : std::stoll(word.substr(colon + 1)));
  }
  words[0] = find_program(words[0], fs::current_path());
  return words;
}

ProcessOutcome run_once(const Words& command, double time_limit, const fs::path& folder) {
  fs::remove_all(folder);
  fs::create_directory(folder);
  Pipe pipe;
  ProcessOutcome outcome;
  in_worker([&] {
    outcome = supervise({command, folder, folder / "log", time_limit, kMemoryLimitKb}).value();
    if (write(pipe.writer.number(), &outcome, sizeof(outcome)) < 0)
      fail_with_errno(ExitCode::internal_error, "cannot pass on a result");
  });
  if (read(pipe.reader.number(), &outcome, sizeof(outcome)) < 0)
    fail_with_errno(ExitCode::internal_error, "cannot take a result");
  return outcome;
}

ProcessOutcome measure(const Case& timed, int64_t size, const Inputs& inputs, const fs::path& folder) {
  in_worker([&] { command_of(timed, size, inputs); });
  const Words command = command_of(timed, size, inputs);
  ProcessOutcome best = run_once(command, timed.time_limit, folder);
  for (int left = 2; left > 0 && best.wall_seconds < kRepeatedBelow; --left)
    best = std::ranges::min(best, run_once(command, timed.time_limit, folder), {},
                            &ProcessOutcome::wall_seconds);
  return best;
}

std::string fault_of(const Case& timed, const ProcessOutcome& outcome) {
  if (outcome.out_of_time) return fmt::format("over {} s", timed.time_limit);
  if (outcome.out_of_memory) return fmt::format("over {} GiB", kMemoryLimitKb >> 20);
  if (std::ranges::count(timed.exit_codes, outcome.exit_code) == 0)
    return fmt::format("exit {}", outcome.exit_code);
  return "";
}

// Returns whether all its runs went well.
bool print_row(const Case& timed, const Inputs& inputs, const fs::path& folder) {
  std::string row =
      fmt::format("| {} | {} |", timed.name,
                  timed.unit.empty() ? "" : fmt::format("{} {}", fmt::join(timed.sizes, ", "), timed.unit));
  std::vector<ProcessOutcome> outcomes;
  for (const int64_t size : timed.sizes) {
    if (timed.unit.empty() && !outcomes.empty()) {
      row += " |";
      continue;
    }
    const ProcessOutcome outcome = measure(timed, size, inputs, folder);
    if (const std::string fault = fault_of(timed, outcome); !fault.empty()) {
      fmt::print("{} {} |\n", row, fault);
      return false;
    }
    row += fmt::format(" {:.3g} s, {} MiB |", outcome.wall_seconds, outcome.peak_memory_kb >> 10);
    outcomes.push_back(outcome);
  }
  if (outcomes.size() == timed.sizes.size()) {
    row += fmt::format(
        " {:.1f}, {:.1f}", outcomes[2].wall_seconds / outcomes[1].wall_seconds,
        static_cast<double>(outcomes[2].peak_memory_kb) / static_cast<double>(outcomes[1].peak_memory_kb));
  }
  fmt::print("{} |\n", row);
  return true;
}

bool run(const Words& arguments) {
  const std::string glob = arguments.empty() ? "*" : arguments[0];
  const uint64_t seed = arguments.size() > 1 ? std::stoull(arguments[1]) : std::random_device()();
  const bool keeps_inputs = arguments.size() > 2;
  const fs::path folder = (keeps_inputs ? fs::absolute(arguments[2]) : fs::temp_directory_path()) /
                          fmt::format("gander-timing-{}", seed);
  fs::create_directories(folder);
  const Inputs inputs(folder, seed);
  fmt::print("Seed {}.\n\n| Command | Sizes | Small | Usual | Large | Growth of time, memory |\n", seed);
  fmt::print("|---|---|--:|--:|--:|--:|\n");
  bool all_well = true;
  for (const Case& timed : timing_cases()) {
    std::fflush(stdout);
    if (fnmatch(glob.c_str(), timed.name.c_str(), FNM_EXTMATCH) == 0)
      all_well &= print_row(timed, inputs, folder / "run");
  }
  if (!keeps_inputs) fs::remove_all(folder);
  return all_well;
}

}  // namespace
}  // namespace gander::benchmarks

int main(int argc, char** argv) {
  try {
    return gander::benchmarks::run({argv + 1, argv + argc}) ? 0 : 1;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
}
