#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "benchmarks/suite/command_template.hpp"
#include "benchmarks/suite/filter.hpp"
#include "benchmarks/suite/suite.hpp"

namespace gander::benchmarks {

// What the user asked for. docs/bench.md describes the options.
struct ExperimentOptions {
  std::string gander;   // The path of the program.
  std::string version;  // Its version.
  std::string here;     // The folder that relative paths start from.
  std::string suite;
  std::string output = "bench-results";
  FilterOptions filter;

  // The configurations. The first two lists hold names, the others "NAME=VALUE".
  std::vector<std::string> trained;
  std::vector<std::string> untrained;
  std::vector<std::string> models;
  std::vector<std::string> planners;
  std::vector<std::string> learners;
  std::vector<std::string> train_arguments;
  std::vector<std::string> plan_arguments;

  double time_limit = 1800;
  int64_t memory_limit = 8192;  // MiB
  double train_time_limit = 600;
  int64_t train_memory_limit = 32768;  // MiB
  bool keep_plans = false;
  bool keep_logs = false;
};

struct Configuration {
  std::string name;
  bool is_gander = false;
  Words train;  // Empty if it does not train.
  Words plan;
  std::filesystem::path models;  // The folder of its models, if it uses any.

  bool trains() const { return !train.empty(); }
};

std::vector<Configuration> make_configurations(const ExperimentOptions& options, bool suite_can_train);

// Points into its experiment.
struct Run {
  const Configuration* configuration = nullptr;
  const SuiteDomain* domain = nullptr;
  const SuiteTask* task = nullptr;  // Null for a training run.

  bool is_training() const { return task == nullptr; }
  Run training() const { return {configuration, domain}; }
  uint64_t id() const;
  std::filesystem::path model() const;
};

// A checked request: every program, model and placeholder that its runs need exists.
class Experiment {
 public:
  explicit Experiment(ExperimentOptions options);
  Experiment(const Experiment&) = delete;
  Experiment& operator=(const Experiment&) = delete;

  const ExperimentOptions& options() const { return options_; }
  const std::filesystem::path& folder() const { return folder_; }
  const std::vector<Configuration>& configurations() const { return configurations_; }
  const std::vector<SuiteDomain>& domains() const { return domains_; }

  // Training comes first. Then the configurations take turns, so that an unfinished run compares them fairly.
  std::vector<Run> runs() const;

  double time_limit(const Run& run) const;
  int64_t memory_limit(const Run& run) const;

  // `product` is where the run is to write its plan or its model.
  Words command(const Run& run, const std::filesystem::path& product) const;

 private:
  void check(const Configuration& configuration, const SuiteDomain& domain) const;

  ExperimentOptions options_;
  std::filesystem::path folder_;
  std::vector<SuiteDomain> domains_;
  std::vector<Configuration> configurations_;
};

}  // namespace gander::benchmarks
