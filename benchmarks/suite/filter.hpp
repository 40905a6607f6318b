#pragma once

#include <set>
#include <string>
#include <vector>

namespace gander::benchmarks {

// Each entry is a comma-separated list of shell globs. With none, everything is kept.
struct FilterOptions {
  std::vector<std::string> domains;
  std::vector<std::string> skip_domains;
  std::vector<std::string> tasks;
  std::vector<std::string> skip_tasks;
};

// A task pattern matches the end of "DOMAIN/TASK" from any slash on: "p04", "hard/*" or "*/easy/p0?".
class Filter {
 public:
  explicit Filter(const FilterOptions& options);

  bool keeps(const std::string& domain, const std::string& task);

  // Throws if `keeps` has kept nothing, or if a pattern of things to keep never matched, as after a typo.
  void check_matches() const;

 private:
  bool matches(const std::vector<std::string>& patterns, const std::string& path);

  FilterOptions patterns_;
  std::set<std::string> matched_;
  bool kept_any_ = false;
};

}  // namespace gander::benchmarks
