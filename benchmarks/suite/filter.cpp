#include "benchmarks/suite/filter.hpp"

#include <fnmatch.h>

#include <sstream>

#include "base/error.hpp"

namespace gander::benchmarks {
namespace {

std::vector<std::string> split_at_commas(const std::vector<std::string>& lists) {
  std::vector<std::string> patterns;
  for (const std::string& list : lists) {
    std::istringstream stream(list);
    for (std::string pattern; std::getline(stream >> std::ws, pattern, ',');) {
      if (!pattern.empty()) patterns.push_back(pattern);
    }
  }
  return patterns;
}

bool matches_end(const std::string& pattern, const std::string& path) {
  for (size_t start = 0;; ++start) {
    if (fnmatch(pattern.c_str(), path.c_str() + start, FNM_PATHNAME) == 0) return true;
    start = path.find('/', start);
    if (start == std::string::npos) return false;
  }
}

}  // namespace

Filter::Filter(const FilterOptions& options)
    : patterns_{split_at_commas(options.domains), split_at_commas(options.skip_domains),
                split_at_commas(options.tasks), split_at_commas(options.skip_tasks)} {}

bool Filter::matches(const std::vector<std::string>& patterns, const std::string& path) {
  bool any = false;
  for (const std::string& pattern : patterns) {
    if (!matches_end(pattern, path)) continue;
    matched_.insert(pattern);
    any = true;
  }
  return any;
}

bool Filter::keeps(const std::string& domain, const std::string& task) {
  const std::string path = domain + '/' + task;
  const bool domain_wanted = patterns_.domains.empty() || matches(patterns_.domains, domain);
  const bool task_wanted = patterns_.tasks.empty() || matches(patterns_.tasks, path);
  const bool kept = domain_wanted && task_wanted && !matches(patterns_.skip_domains, domain) &&
                    !matches(patterns_.skip_tasks, path);
  kept_any_ = kept_any_ || kept;
  return kept;
}

void Filter::check_matches() const {
  const auto check = [&](const std::vector<std::string>& patterns, const std::string& complaint) {
    for (const std::string& pattern : patterns) {
      if (!matched_.contains(pattern)) throw Error(ExitCode::bad_usage, complaint + pattern);
    }
  };
  check(patterns_.domains, "no domain matches ");
  check(patterns_.tasks, "no task matches ");
  if (!kept_any_) throw Error(ExitCode::bad_usage, "the filters leave no task");
}

}  // namespace gander::benchmarks
