#include "learning/csp/solve/evaluation.hpp"

#include <fmt/core.h>
#include <sys/file.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <utility>

#include "base/destination.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "learning/csp/problem/graph_problems.hpp"
#include "learning/graph/line_scanner.hpp"

namespace gander::csp {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kJournalHeading =
    "gander-csp-eval 1: run violated objective steps microseconds cpu";
constexpr double kMicro = 1e6;

std::string folder_name(const fs::path& file) {
  return fs::absolute(file).lexically_normal().parent_path().filename().string();
}

// Other evaluations may be adding to the journal too.
void append_line(const fs::path& journal, std::string line) {
  constexpr off_t kLongestLine = 256;
  const Descriptor file = open_for_writing(journal);
  TEMP_FAILURE_RETRY(flock(file.number(), LOCK_EX));
  const off_t start = std::max<off_t>(lseek(file.number(), 0, SEEK_END) - kLongestLine, 0);
  lseek(file.number(), start, SEEK_SET);
  const off_t end = start + static_cast<off_t>(file.read_rest().rfind('\n') + 1);
  if (end == 0) line = fmt::format("{}\n{}", kJournalHeading, line);
  if (ftruncate(file.number(), end) != 0 || lseek(file.number(), end, SEEK_SET) < 0 ||
      dprintf(file.number(), "%s", line.c_str()) < 0)
    fail_with_errno(ExitCode::write_failed, "cannot write " + journal.string());
}

template <class Figure>
std::optional<double> mean(const std::vector<const FileResult*>& results, const Figure& figure) {
  double sum = 0;
  double count = 0;
  for (const FileResult* result : results) {
    if (const std::optional<double> value = figure(*result); value && !result->error) {
      sum += *value;
      ++count;
    }
  }
  return count > 0 ? std::optional(sum / count) : std::nullopt;
}

}  // namespace

Evaluation::Evaluation(Method method, EvaluationOptions options)
    : method_(std::move(method)), options_(std::move(options)) {
  if (options_.journal.empty()) return;
  Destination journal(options_.journal);
  if (journal.target() == "/dev/null") {
    options_.journal.clear();
    return;
  }
  if (journal.is_stream())
    throw Error(ExitCode::bad_usage,
                options_.journal.string() + " is no file, and a journal must be read again");
  journal.check();
  load_journal();
}

FileResult Evaluation::run(const fs::path& file) {
  const auto [best_known, group] = table_for(file).find(file);
  FileResult result{file, group.empty() ? folder_name(file) : group, best_known};
  const Clock::time_point start = Clock::now();
  const std::clock_t cpu_start = std::clock();
  uint64_t key = 0;
  Instance instance;
  try {
    const std::string text = read_file(file);
    key = key_of(text, best_known);
    instance = parse(text, result);
  } catch (const Error& error) {
    result.error = error;
    return result;
  }
  const bool has_costs = instance.goal == Goal::maxsat || instance.goal == Goal::maxcut;
  if (!finished_.contains(key)) {
    StopSignal stop;
    if (options_.seconds > 0) stop.stop_after(options_.seconds, start);
    SolveOptions solving{options_.limits};
    solving.limits.stop = &stop;
    if (has_costs && options_.stops_at_best_known) solving.target = best_known;
    const Answer answer = solve(instance, method_, solving);
    record(key, {static_cast<int64_t>(answer.score.violated), answer.objective, answer.steps,
                 seconds_since(start), static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC});
  }
  result.measured = finished_.at(key);
  if (const auto objective = result.measured.objective; has_costs && objective && best_known) {
    result.shortfall = instance.goal == Goal::maxcut ? *best_known - *objective : *objective - *best_known;
  }
  result.is_solved = result.measured.violated == 0 || result.shortfall.value_or(1) <= 0;
  return result;
}

const BestKnown& Evaluation::table_for(const fs::path& file) {
  const bool is_given = !options_.best_known.empty();
  const fs::path path = is_given ? options_.best_known : file.parent_path() / "best_known.csv";
  if (!tables_.contains(path)) {
    const bool is_needed = is_given || !options_.column.empty() || fs::exists(path);
    tables_[path] = is_needed ? BestKnown(read_file(path), path.string(), options_.column) : BestKnown();
  }
  return tables_[path];
}

Instance Evaluation::parse(std::string_view text, const FileResult& result) const {
  Instance instance = parse_instance(text, result.file.string(), options_.reading);
  if (instance.seeks_fewest_colours && result.best_known) {
    instance.seeks_fewest_colours = false;
    instance.problem = colouring_problem(
        instance.graph,
        std::min<int64_t>(std::max<int64_t>(*result.best_known, 1), instance.graph.vertex_count));
  }
  return instance;
}

// A run is done again if its file or any setting has changed.
uint64_t Evaluation::key_of(std::string_view text, std::optional<int64_t> best_known) const {
  const auto& [goal, colours, stop] = options_.reading;
  const std::array<uint64_t, 9> settings{options_.method_digest,
                                         options_.limits.steps,
                                         options_.limits.runs,
                                         options_.limits.seed,
                                         std::bit_cast<uint64_t>(options_.seconds),
                                         options_.stops_at_best_known,
                                         goal ? 1 + static_cast<uint64_t>(*goal) : 0,
                                         colours,
                                         static_cast<uint64_t>(best_known.value_or(INT64_MIN))};
  return combine_all(combine_all(0, settings), text) >> 1;
}

void Evaluation::load_journal() {
  if (!fs::exists(options_.journal)) return;
  std::string text = read_file(options_.journal);
  // A full disk may have cut the last line short. Its run is done again.
  if (text.starts_with(kJournalHeading.substr(0, text.size()))) text.resize(text.rfind('\n') + 1);
  learning::LineScanner line(text, options_.journal.string());
  if (line.next_line() && line.rest() != kJournalHeading) {
    line.fail("this is not a journal of `gander csp eval`, so it is left as it is");
  }
  while (line.next_line()) {
    Measurement& measured = finished_[line.integer("a run", 0)] = {};
    measured.violated = line.integer("a count", 0);
    if (!line.accept_word("none")) measured.objective = line.integer("an objective");
    measured.steps = line.integer("a count", 0);
    measured.seconds = static_cast<double>(line.integer("a time", 0)) / kMicro;
    measured.cpu_seconds = static_cast<double>(line.integer("a time", 0)) / kMicro;
    line.expect_line_end();
  }
}

void Evaluation::record(uint64_t key, const Measurement& measured) {
  finished_[key] = measured;
  if (options_.journal.empty()) return;
  append_line(options_.journal, fmt::format("{} {} {} {} {} {}\n", key, measured.violated,
                                            measured.objective ? std::to_string(*measured.objective) : "none",
                                            measured.steps, std::llround(measured.seconds * kMicro),
                                            std::llround(measured.cpu_seconds * kMicro)));
}

std::vector<GroupResult> summarise(const std::vector<FileResult>& results) {
  std::vector<GroupResult> groups;
  std::map<std::string, std::vector<const FileResult*>> members;
  for (const FileResult& result : results) {
    if (!members.contains(result.group)) groups.push_back({result.group});
    members[result.group].push_back(&result);
  }
  for (GroupResult& group : groups) {
    const auto& files = members[group.group];
    group.files = files.size();
    group.solved = std::ranges::count_if(files, [](const FileResult* file) { return file->is_solved; });
    group.unread =
        std::ranges::count_if(files, [](const FileResult* file) { return file->error.has_value(); });
    group.violated = mean(files, [](const FileResult& file) { return file.measured.violated; });
    group.objective = mean(files, [](const FileResult& file) { return file.measured.objective; });
    group.shortfall = mean(files, [](const FileResult& file) { return file.shortfall; });
    group.seconds = mean(files, [](const FileResult& file) { return file.measured.seconds; });
    group.cpu_seconds = mean(files, [](const FileResult& file) { return file.measured.cpu_seconds; });
  }
  return groups;
}

}  // namespace gander::csp
