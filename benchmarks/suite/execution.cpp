#include "benchmarks/suite/execution.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>

#include "base/error.hpp"
#include "base/files.hpp"
#include "benchmarks/suite/names.hpp"
#include "benchmarks/suite/planner_log.hpp"
#include "benchmarks/suite/process.hpp"
#include "pddl/reader.hpp"
#include "planner/validation/validator.hpp"

namespace gander::benchmarks {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kOutOfTime = "out_of_time";
constexpr std::string_view kOutOfMemory = "out_of_memory";

// The files NAME, NAME.1, NAME.2 and so on, as the IPC has planners write them. The latest comes last.
std::vector<fs::path> numbered_files(const fs::path& base) {
  std::vector<fs::path> files;
  const std::string prefix = base.string() + '.';
  std::error_code gone;
  for (const fs::directory_entry& entry : fs::directory_iterator(base.parent_path(), gone)) {
    const std::string& path = entry.path().native();
    const bool numbered =
        path.starts_with(prefix) && path.find_first_not_of("0123456789", prefix.size()) == std::string::npos;
    if ((numbered || entry == base) && entry.is_regular_file(gone)) files.push_back(entry);
  }
  std::ranges::sort(files, NaturalOrder());
  return files;
}

// Why a run has left no plan or model. Exit codes are read as Fast Downward's, which Gander shares.
std::string_view failure_status(const ProcessOutcome& outcome) {
  if (outcome.out_of_memory) return kOutOfMemory;
  if (outcome.out_of_time) return kOutOfTime;
  switch (outcome.exit_code) {
    case 10:
    case 11:
      return "unsolvable";
    case 0:
    case 12:
      return "gave_up";
    case 20:
    case 22:
      return kOutOfMemory;
    case 21:
    case 23:
    case 24:
      return kOutOfTime;
    case 34:
      return "unsupported";
    default:
      return "error";
  }
}

// Gander keeps its limit itself, and is left time to give its statistics or write its model.
double patience(const Run& run) {
  if (!run.configuration->is_gander) return 0;
  return run.is_training() ? 10 : 1;
}

std::string host_name() {
  std::array<char, HOST_NAME_MAX + 1> name{};
  gethostname(name.data(), HOST_NAME_MAX);
  return name.data();
}

class Execution {
 public:
  Execution(const Experiment& experiment, const Run& run)
      : experiment_(experiment),
        run_(run),
        scratch_(experiment.folder() / "scratch" / fmt::format("{:016x}", run.id())),
        product_(scratch_ / "work" / (run.is_training() ? "model" : "sas_plan")),
        log_(scratch_ / "log"),
        result_{.configuration = run.configuration->name,
                .domain = run.domain->name,
                .task = run.is_training() ? "" : run.task->name,
                .time_limit = experiment.time_limit(run),
                .reference_cost = run.is_training() ? std::nullopt : run.task->reference_cost,
                .host = host_name()} {
    fs::remove_all(scratch_);
    fs::create_directories(product_.parent_path());
  }
  Execution(const Execution&) = delete;
  Execution& operator=(const Execution&) = delete;
  ~Execution() {
    std::error_code ignored;
    fs::remove_all(scratch_, ignored);
  }

  std::optional<Result> run(double cancel_delay) {
    if (!run_.is_training() && run_.configuration->trains() && !fs::exists(run_.model())) {
      result_.status = "no_model";
      return result_;
    }
    const std::optional<ProcessOutcome> outcome = supervise(process_options(cancel_delay));
    if (!outcome) return std::nullopt;
    result_.status = failure_status(*outcome);
    result_.wall_seconds = outcome->wall_seconds;
    result_.cpu_seconds = outcome->cpu_seconds;
    result_.peak_memory_kb = outcome->peak_memory_kb;
    result_.exit_code = outcome->exit_code;
    const std::string log = read_log_end(log_);
    if (outcome->exit_code != 0) check_disk(log);
    if (run_.is_training()) {
      keep_model();
    } else {
      read_statistics(log, result_);
      if (!outcome->out_of_time) read_plans();
      // A plan does not count if the memory limit was passed on the way to it.
      if (!outcome->out_of_memory) judge_plans(outcome->out_of_time);
    }
    if (result_.status == "error" || result_.status == "unsupported") result_.message = last_words(log);
    if (experiment_.options().keep_logs || run_.is_training() || result_.message) {
      fs::rename(log_, kept_path("logs", ".log"));
    }
    return result_;
  }

 private:
  ProcessOptions process_options(double cancel_delay) {
    ProcessOptions options{.command = experiment_.command(run_, product_),
                           .folder = product_.parent_path(),
                           .log = log_,
                           .time_limit = result_.time_limit,
                           .memory_limit_kb = experiment_.memory_limit(run_) * 1024,
                           .patience = patience(run_),
                           .cancel_delay = cancel_delay};
    // Only what is written by the limit counts, however long the planner then takes to end.
    if (!run_.is_training()) options.at_time_limit = [this] { read_plans(); };
    return options;
  }

  // A full disk is no result of the planner's. Nothing is recorded, so that a resumed run tries again.
  void check_disk(const std::string& log) const {
    check_writable(log_);
    if (!run_.configuration->is_gander || result_.exit_code != static_cast<int>(ExitCode::write_failed))
      return;
    throw Error(ExitCode::write_failed, fmt::format("{} could not write its result on {}: {}",
                                                    result_.configuration, result_.domain, last_words(log)));
  }

  void read_plans() {
    for (const fs::path& file : numbered_files(product_)) {
      try {
        plans_.push_back(read_file(file));
      } catch (const Error& error) {
        result_.message = error.what();
      }
    }
  }

  void judge_plans(bool interrupted) {
    if (plans_.empty()) return;
    try {
      const pddl::Task task =
          pddl::read_task(pddl::read_domain(run_.task->domain_file), run_.task->problem_file);
      const std::string* best = nullptr;
      for (const std::string& text : plans_) {
        const auto [verdict, length] = check(task, text);
        if (!verdict.valid) {
          // The last plan may be half written, and some planners make the file before they have a plan.
          if ((interrupted && &text == &plans_.back()) || (text.empty() && result_.exit_code != 0)) continue;
          return reject(text, verdict.reason);
        }
        if (best != nullptr && static_cast<double>(verdict.cost) >= *result_.cost) continue;
        best = &text;
        result_.status = kSolved;
        result_.cost = static_cast<double>(verdict.cost);
        result_.length = length;
      }
      if (best != nullptr && experiment_.options().keep_plans) write_file(kept_path("plans", ".plan"), *best);
    } catch (const Error& error) {
      if (error.code() == ExitCode::write_failed) throw;
      reject(plans_.back(), error.what(), "unchecked");
    }
  }

  static std::pair<planner::Verdict, int64_t> check(const pddl::Task& task, const std::string& text) {
    try {
      const pddl::Plan plan = pddl::parse_plan(task, text);
      return {planner::validate(task, plan), std::ssize(plan)};
    } catch (const Error& error) {
      return {{.reason = error.what()}, 0};
    }
  }

  void reject(const std::string& plan, const std::string& reason, std::string_view status = kInvalid) {
    result_.status = status;
    result_.message = reason;
    result_.cost.reset();
    result_.length.reset();
    write_file(kept_path("rejected", ".plan"), plan);
  }

  void keep_model() {
    const std::vector<fs::path> models = numbered_files(product_);
    if (models.empty()) {
      fs::remove(run_.model());
      return;
    }
    fs::create_directories(run_.configuration->models);
    fs::rename(models.back(), run_.model());
    result_.status = kTrained;
  }

  fs::path kept_path(std::string_view kind, const std::string& extension) const {
    const fs::path domain =
        experiment_.folder() / kind / to_file_name(result_.configuration) / result_.domain;
    fs::path path = run_.is_training() ? domain : domain / result_.task;
    path += extension;
    fs::create_directories(path.parent_path());
    return path;
  }

  const Experiment& experiment_;
  Run run_;
  fs::path scratch_;
  fs::path product_;
  fs::path log_;
  Result result_;
  std::vector<std::string> plans_;
};

}  // namespace

std::optional<Result> execute(const Experiment& experiment, const Run& run, double cancel_delay) {
  return Execution(experiment, run).run(cancel_delay);
}

}  // namespace gander::benchmarks
