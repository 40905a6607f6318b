#include "benchmarks/suite/slurm.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <set>
#include <sstream>

#include "base/destination.hpp"
#include "base/files.hpp"
#include "benchmarks/suite/names.hpp"
#include "benchmarks/suite/process.hpp"
#include "benchmarks/suite/runner.hpp"
#include "benchmarks/suite/settings.hpp"

namespace gander::benchmarks {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FilterOptions, domains, skip_domains, tasks, skip_tasks)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ExperimentOptions, gander, version, here, suite, output, filter, trained,
                                   untrained, models, planners, learners, train_arguments, plan_arguments,
                                   time_limit, memory_limit, train_time_limit, train_memory_limit, keep_plans,
                                   keep_logs)

namespace {

namespace fs = std::filesystem;

// Paths reach the script as arguments, so the shell never reads them as code.
constexpr std::string_view kJobScript =
    "#!/bin/sh\nexec \"$1\" bench \"$2\" --slurm-element \"$SLURM_ARRAY_TASK_ID\"\n";

// What a run may need beyond its limits, to end and to have its plan checked.
constexpr double kExtraSeconds = 30;
constexpr int64_t kExtraMebibytes = 256;

constexpr double kCancelDelay = 0.25;

std::string job_name(const Experiment& experiment) {
  return fmt::format("gander-{:08x}", stable_hash(fs::canonical(experiment.folder()).native()) >> 32);
}

std::vector<std::string> queued_jobs(const Experiment& experiment) {
  std::istringstream lines(
      output_of({"squeue", "--noheader", "--format=%F", "--name=" + job_name(experiment)}));
  std::set<std::string> ids;
  for (std::string id; lines >> id;) ids.insert(id);
  return {ids.begin(), ids.end()};
}

fs::path write_batch(const Experiment& experiment, const std::vector<Run>& runs, size_t element_count) {
  // Dealing the runs out in turn gives each element its share of the hard ones.
  std::vector<std::vector<uint64_t>> elements(element_count);
  for (size_t index = 0; index < runs.size(); ++index)
    elements[index % element_count].push_back(runs[index].id());
  std::string text;
  try {
    text = nlohmann::json{{"options", experiment.options()}, {"elements", elements}}.dump();
  } catch (const nlohmann::json::type_error&) {
    throw Error(ExitCode::bad_usage, "paths and arguments for Slurm must be UTF-8");
  }
  fs::path batch = experiment.folder() / "slurm" / fmt::format("{:016x}.json", stable_hash(text));
  write_file(batch, text);
  return batch;
}

std::string submit_array(const Experiment& experiment, const std::vector<Run>& runs,
                         const std::vector<std::string>& earlier_jobs, const SlurmOptions& options) {
  const fs::path folder = experiment.folder() / "slurm";
  make_folder(folder);
  write_file(folder / "job.sh", kJobScript);
  const size_t elements = std::min(runs.size(), options.array_size);
  const size_t runs_each = (runs.size() + elements - 1) / elements;
  const double seconds = static_cast<double>(runs_each) * (experiment.time_limit(runs[0]) + kExtraSeconds);
  Words command = {"sbatch",
                   "--parsable",
                   "--job-name=" + job_name(experiment),
                   fmt::format("--array=0-{}%{}", elements - 1, options.jobs),
                   fmt::format("--time={:.0f}", std::ceil(seconds / 60)),
                   fmt::format("--mem={}M", experiment.memory_limit(runs[0]) + kExtraMebibytes),
                   "--chdir=" + folder.string(),
                   "--output=%A_%a.log"};
  // One cancelled training must not hold back the other domains, so any end will do.
  for (const std::string& job : earlier_jobs) command.push_back("--dependency=afterany:" + job);
  command.insert(command.end(), options.sbatch_arguments.begin(), options.sbatch_arguments.end());
  command.insert(command.end(),
                 {folder / "job.sh", experiment.options().gander, write_batch(experiment, runs, elements)});
  const std::string answer = output_of(command);
  return answer.substr(0, answer.find(';'));
}

}  // namespace

Submission submit_to_slurm(const Experiment& experiment, const SlurmOptions& options) {
  Journal journal = open_output(experiment);
  Submission submission{.jobs = queued_jobs(experiment)};
  submission.already_queued = !submission.jobs.empty();
  journal.refresh();
  std::vector<Run> training;
  std::vector<Run> testing;
  for (const Run& run : experiment.runs()) {
    ++submission.total;
    if (!journal.has(run.id())) (run.is_training() ? training : testing).push_back(run);
  }
  submission.unfinished = training.size() + testing.size();
  if (submission.already_queued) return submission;
  for (const std::vector<Run>* runs : {&training, &testing}) {
    if (!runs->empty()) submission.jobs.push_back(submit_array(experiment, *runs, submission.jobs, options));
  }
  return submission;
}

void run_slurm_element(const fs::path& batch, size_t index) {
  ExperimentOptions options;
  std::set<uint64_t> ids;
  try {
    const nlohmann::json stored = nlohmann::json::parse(read_file(batch));
    stored.at("options").get_to(options);
    stored.at("elements").at(index).get_to(ids);
  } catch (const nlohmann::json::exception& error) {
    throw Error(ExitCode::bad_input, fmt::format("{}: {}", batch.string(), error.what()));
  }
  const Experiment experiment(std::move(options));
  std::vector<Run> runs = experiment.runs();
  std::erase_if(runs, [&](const Run& run) { return !ids.contains(run.id()); });
  run_all(experiment, runs, {.cancel_delay = kCancelDelay});
}

}  // namespace gander::benchmarks
