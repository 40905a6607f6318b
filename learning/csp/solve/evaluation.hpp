#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "learning/csp/solve/best_known.hpp"
#include "learning/csp/solve/solver.hpp"

namespace gander::csp {

struct EvaluationOptions {
  ReadOptions reading;
  SearchLimits limits;
  double seconds = 0;  // For each file, its reading included. Zero means no limit.
  bool stops_at_best_known = true;
  std::filesystem::path best_known;  // Without one, each file's folder may have a best_known.csv.
  std::string column;
  std::filesystem::path journal;  // Keeps finished runs, so that they are not done again.
  uint64_t method_digest = 0;     // Tells the runs of different methods and models apart.
};

struct Measurement {
  int64_t violated = 0;
  std::optional<int64_t> objective;
  uint64_t steps = 0;
  double seconds = 0;
  double cpu_seconds = 0;
};

struct FileResult {
  std::filesystem::path file;
  std::string group;  // From the table of best known values, or else the file's folder.
  std::optional<int64_t> best_known;
  Measurement measured;
  std::optional<int64_t> shortfall;  // By how much the cut or cost is worse than the best known.
  bool is_solved = false;            // Every constraint holds, or the best known cut or cost is reached.
  std::optional<Error> error;        // Why the file could not be read.
};

struct GroupResult {
  std::string group;
  size_t files = 0;
  size_t solved = 0;
  size_t unread = 0;
  // Each mean is over the files that have such a figure.
  std::optional<double> violated;
  std::optional<double> objective;
  std::optional<double> shortfall;
  std::optional<double> seconds;
  std::optional<double> cpu_seconds;
};

// Runs one method on file after file. A graph to colour gets its best known number of colours.
class Evaluation {
 public:
  Evaluation(Method method, EvaluationOptions options);

  FileResult run(const std::filesystem::path& file);

 private:
  const BestKnown& table_for(const std::filesystem::path& file);
  Instance parse(std::string_view text, const FileResult& result) const;
  uint64_t key_of(std::string_view text, std::optional<int64_t> best_known) const;
  void load_journal();
  void record(uint64_t key, const Measurement& measured);

  Method method_;
  EvaluationOptions options_;
  std::map<std::filesystem::path, BestKnown> tables_;
  std::map<uint64_t, Measurement> finished_;
};

// In the order of their first files.
std::vector<GroupResult> summarise(const std::vector<FileResult>& results);

}  // namespace gander::csp
