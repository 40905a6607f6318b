#include "benchmarks/suite/experiment.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "benchmarks/suite/journal.hpp"

namespace gander::benchmarks {
namespace {

namespace fs = std::filesystem;

// The one placeholder that stands for several words.
constexpr std::string_view kTrainingTasks = "{training_tasks}";

std::vector<SuiteDomain> select_tasks(std::vector<SuiteDomain> domains, const FilterOptions& options) {
  Filter filter(options);
  for (SuiteDomain& domain : domains) {
    std::erase_if(domain.testing,
                  [&](const SuiteTask& task) { return !filter.keeps(domain.name, task.name); });
    for (const SuiteTask& task : domain.testing) {
      if (is_storable(domain.name + '/' + task.name)) continue;
      throw Error(ExitCode::bad_input,
                  fmt::format("the name of {} is not UTF-8", task.problem_file.string()));
    }
  }
  filter.check_matches();
  std::erase_if(domains, [](const SuiteDomain& domain) { return domain.testing.empty(); });
  return domains;
}

}  // namespace

uint64_t Run::id() const {
  return run_id(configuration->name, domain->name, is_training() ? "" : task->name);
}

fs::path Run::model() const {
  return configuration->models / (domain->name + ".model");
}

Experiment::Experiment(ExperimentOptions options)
    : options_(std::move(options)),
      folder_(fs::path(options_.here) / options_.output),
      domains_(select_tasks(find_domains(fs::path(options_.here) / options_.suite), options_.filter)) {
  if (std::max(options_.time_limit, options_.train_time_limit) > 1e9 ||
      std::max(options_.memory_limit, options_.train_memory_limit) > 1'000'000'000) {
    throw Error(ExitCode::bad_usage, "a limit can be at most 1e9 seconds or MiB");
  }
  const auto can_train = [](const SuiteDomain& domain) { return !domain.training.empty(); };
  configurations_ = make_configurations(options_, std::ranges::any_of(domains_, can_train));
  for (const Configuration& configuration : configurations_) {
    for (const SuiteDomain& domain : domains_) {
      try {
        check(configuration, domain);
      } catch (const Error& error) {
        throw Error(error.code(), fmt::format("{} on {}: {}", configuration.name, domain.name, error.what()));
      }
    }
  }
}

void Experiment::check(const Configuration& configuration, const SuiteDomain& domain) const {
  const Run run{&configuration, &domain, &domain.testing.front()};
  if (configuration.trains()) {
    if (domain.training.empty()) throw Error(ExitCode::bad_usage, "the domain has no tasks in training/");
    command(run.training(), "model");
  } else if (!configuration.models.empty() && !fs::exists(run.model())) {
    throw Error(ExitCode::bad_usage, "there is no model " + run.model().string());
  }
  command(run, "plan");
}

std::vector<Run> Experiment::runs() const {
  std::vector<Run> runs;
  for (const SuiteDomain& domain : domains_) {
    for (const Configuration& configuration : configurations_) {
      if (configuration.trains()) runs.push_back({&configuration, &domain});
    }
  }
  for (const SuiteDomain& domain : domains_) {
    for (const SuiteTask& task : domain.testing) {
      for (const Configuration& configuration : configurations_)
        runs.push_back({&configuration, &domain, &task});
    }
  }
  return runs;
}

double Experiment::time_limit(const Run& run) const {
  return run.is_training() ? options_.train_time_limit : options_.time_limit;
}

int64_t Experiment::memory_limit(const Run& run) const {
  return run.is_training() ? options_.train_memory_limit : options_.memory_limit;
}

Words Experiment::command(const Run& run, const fs::path& product) const {
  const SuiteTask& task = run.is_training() ? run.domain->training.front() : *run.task;
  Placeholders values = {{"gander", options_.gander},
                         {"here", options_.here},
                         {"domain", task.domain_file},
                         {"domain_name", run.domain->name},
                         {"time_limit", fmt::format("{:.10g}", time_limit(run))},
                         {"memory_limit", std::to_string(memory_limit(run))}};
  if (run.is_training()) {
    values["model"] = product;
    if (!run.domain->training_plans.empty()) values["training_plans"] = run.domain->training_plans;
  } else {
    values.insert({{"problem", task.problem_file}, {"task_name", task.name}, {"plan", product}});
    if (!run.configuration->models.empty()) values["model"] = run.model();
  }

  Words words;
  for (const std::string& word : run.is_training() ? run.configuration->train : run.configuration->plan) {
    if (run.is_training() && word == kTrainingTasks) {
      for (const SuiteTask& example : run.domain->training) words.push_back(example.problem_file);
    } else {
      words.push_back(fill(word, values));
    }
  }
  words.front() = find_program(words.front(), options_.here);
  return words;
}

}  // namespace gander::benchmarks
