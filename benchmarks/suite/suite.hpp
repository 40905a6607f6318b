#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace gander::benchmarks {

struct SuiteTask {
  std::string name;  // As in "easy/p04".
  std::filesystem::path domain_file;
  std::filesystem::path problem_file;
  std::optional<double> reference_cost;
};

struct SuiteDomain {
  std::string name;
  std::vector<SuiteTask> training;
  std::vector<SuiteTask> testing;
  std::filesystem::path training_plans;  // Empty if the suite has none.
};

// Lists a folder of domains, or one domain's folder, in natural order and with absolute paths.
// It goes by file names alone and opens no PDDL file.
std::vector<SuiteDomain> find_domains(const std::filesystem::path& suite);

}  // namespace gander::benchmarks
