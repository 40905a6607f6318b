#pragma once

#include "benchmarks/suite/filter.hpp"
#include "cli/command.hpp"

namespace gander::cli {

inline void declare_filter(Command& command, benchmarks::FilterOptions& filter) {
  command.texts("--domains", filter.domains, "Only these domains: globs, separated by commas");
  command.texts("--skip-domains", filter.skip_domains, "All domains but these");
  command.texts("--tasks", filter.tasks, "Only these test tasks, as in p04,p10 or 'hard/*'");
  command.texts("--skip-tasks", filter.skip_tasks, "All test tasks but these");
}

}  // namespace gander::cli
