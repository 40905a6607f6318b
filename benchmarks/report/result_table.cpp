#include "benchmarks/report/result_table.hpp"

#include <fmt/core.h>
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <unordered_map>

#include "base/files.hpp"
#include "benchmarks/suite/journal.hpp"
#include "benchmarks/suite/names.hpp"

namespace gander::benchmarks {

namespace fs = std::filesystem;

ResultTable::ResultTable(const std::vector<std::string>& inputs, const FilterOptions& filter_options,
                         const std::vector<std::string>& wanted) {
  Filter filter(filter_options);
  std::set<fs::path> files;
  std::vector<const std::string*> input_of_result;
  std::unordered_map<uint64_t, const std::string*> input_of_run;
  std::set<std::string> ambiguous;
  for (const std::string& input : inputs) {
    std::error_code unreadable;
    const fs::path file =
        fs::is_directory(input, unreadable) ? input / fs::path(kResultsFile) : fs::path(input);
    std::string text = read_file(file);
    if (const fs::path real = fs::canonical(file, unreadable); !unreadable && !files.insert(real).second)
      continue;
    // A file that has only a broken line is no results file at all, and is left whole for the parser to
    // refuse.
    if (const size_t length = complete_length(text); length > 0) text.resize(length);
    parse_results(text, file, 1, [&](Result&& result) {
      if (result.is_training()) return;
      const auto [entry, is_new] =
          input_of_run.try_emplace(run_id(result.configuration, result.domain, result.task), &input);
      if (!is_new && entry->second == &input) {
        throw Error(ExitCode::bad_input, fmt::format("a second result of {} on {}/{}", result.configuration,
                                                     result.domain, result.task));
      }
      entry->second = &input;
      if (!is_new) ambiguous.insert(result.configuration);
      if (!filter.keeps(result.domain, result.task)) return;
      results_.push_back(std::move(result));
      input_of_result.push_back(&input);
    });
  }
  if (input_of_run.empty()) throw Error(ExitCode::bad_usage, "there are no test results yet");
  filter.check_matches();
  for (size_t index = 0; index < results_.size(); ++index) {
    std::string& name = results_[index].configuration;
    if (ambiguous.contains(name)) name = fmt::format("{}:{}", *input_of_result[index], name);
  }
  choose_configurations(wanted);
  arrange();
}

void ResultTable::choose_configurations(const std::vector<std::string>& wanted) {
  std::set<std::string, NaturalOrder> present;
  for (const Result& result : results_) present.insert(result.configuration);
  if (wanted.empty()) configurations_.assign(present.begin(), present.end());
  for (const std::string& name : wanted) {
    if (!present.contains(name)) {
      throw Error(ExitCode::bad_usage, fmt::format("no configuration is named {}; the results have {}", name,
                                                   fmt::join(present, ", ")));
    }
    if (std::ranges::count(configurations_, name) == 0) configurations_.push_back(name);
  }
}

void ResultTable::arrange() {
  std::unordered_map<std::string, size_t> columns;
  for (const std::string& name : configurations_) columns.emplace(name, columns.size());
  std::map<std::string, std::map<std::string, std::vector<const Result*>, NaturalOrder>, NaturalOrder> cells;
  for (const Result& result : results_) {
    const auto column = columns.find(result.configuration);
    if (column == columns.end()) continue;
    std::vector<const Result*>& row = cells[result.domain][result.task];
    row.resize(columns.size());
    row[column->second] = &result;
  }
  for (auto& [name, rows] : cells) {
    Domain& domain = domains_.emplace_back(Domain{.name = name});
    for (auto& [task, results] : rows) domain.rows.push_back({task, std::move(results)});
  }
}

}  // namespace gander::benchmarks
