#include <fmt/format.h>
#include <unistd.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdio>
#include <memory>

#include "base/budget.hpp"
#include "benchmarks/report/escape.hpp"
#include "benchmarks/report/formats.hpp"
#include "benchmarks/suite/runner.hpp"
#include "benchmarks/suite/slurm.hpp"
#include "cli/commands.hpp"
#include "cli/filter_options.hpp"
#include "cli/output.hpp"

namespace gander::cli {
namespace {

namespace fs = std::filesystem;
using namespace benchmarks;

struct BenchArguments {
  ExperimentOptions experiment;
  int64_t jobs = 0;
  bool slurm = false;
  std::string sbatch_arguments;
  int64_t array_size = static_cast<int64_t>(SlurmOptions().array_size);
  int64_t slurm_element = -1;
  bool progress = false;
  bool json = false;
};

// Redraws one line on a terminal. Anywhere else it adds a line for each step.
class ProgressBar {
 public:
  ~ProgressBar() {
    if (on_terminal_ && !shown_.empty()) std::fputs("\r\033[K", stderr);
  }

  void show(const Progress& progress) {
    constexpr size_t kWidth = 30;
    std::string line =
        fmt::format("[{:<{}}] {}/{} runs", std::string(kWidth * progress.finished / progress.total, '#'),
                    kWidth, progress.finished, progress.total);
    const auto seconds = static_cast<int64_t>(seconds_since(start_));
    if (on_terminal_)
      line += fmt::format(", {}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    if (line == shown_) return;
    std::fprintf(stderr, on_terminal_ ? "\r%s" : "%s\n", line.c_str());
    shown_ = std::move(line);
  }

 private:
  bool on_terminal_ = isatty(STDERR_FILENO) != 0;
  Clock::time_point start_ = Clock::now();
  std::string shown_;
};

Progress run_with_progress(const Experiment& experiment, const BenchArguments& arguments) {
  ProgressBar bar;
  RunnerOptions options{.jobs = std::max<size_t>(arguments.jobs, 1)};
  if (shows_progress(arguments.progress)) options.on_progress = [&](const Progress& now) { bar.show(now); };
  return run_all(experiment, experiment.runs(), options);
}

void run_here(const Experiment& experiment, const BenchArguments& arguments) {
  const Progress progress = run_with_progress(experiment, arguments);
  std::vector<std::string> names;
  for (const Configuration& configuration : experiment.configurations()) names.push_back(configuration.name);
  const Summary summary = summarize(ResultTable({experiment.folder()}, experiment.options().filter, names));
  if (arguments.json) {
    print_json({{"status", "finished"},
                {"output", experiment.folder().string()},
                {"runs", progress.total},
                {"finished_earlier", progress.earlier},
                {"report", format_json(summary)}});
  } else {
    print_text(fmt::format("{}\n{} runs, {} of them finished earlier. The results are in {}.\n",
                           format_terminal(summary), progress.total, progress.earlier,
                           printable(arguments.experiment.output)));
  }
}

void run_on_slurm(const Experiment& experiment, const BenchArguments& arguments) {
  const Submission submission = submit_to_slurm(
      experiment, {split_words(arguments.sbatch_arguments), static_cast<size_t>(arguments.array_size),
                   static_cast<size_t>(arguments.jobs)});
  const char* status = submission.already_queued ? "queued"
                       : submission.jobs.empty() ? "finished"
                                                 : "submitted";
  if (arguments.json) {
    print_json({{"status", status},
                {"output", experiment.folder().string()},
                {"runs", submission.total},
                {"finished_earlier", submission.total - submission.unfinished},
                {"jobs", submission.jobs}});
  } else if (submission.jobs.empty()) {
    print_text(fmt::format("All {} runs are finished.\n", submission.total));
  } else {
    print_text(fmt::format("{} of {} runs are unfinished. {} {}.\n", submission.unfinished, submission.total,
                           submission.already_queued ? "Nothing was submitted, since Slurm still has the jobs"
                                                     : "Submitted them as the job arrays",
                           fmt::join(submission.jobs, ", ")));
  }
}

ExitCode bench(const BenchArguments& arguments) {
  if (arguments.slurm_element >= 0) {
    run_slurm_element(arguments.experiment.suite, arguments.slurm_element);
    return ExitCode::done;
  }
  if (!arguments.slurm && !arguments.sbatch_arguments.empty()) {
    throw Error(ExitCode::bad_usage, "--sbatch-args needs --slurm");
  }
  ExperimentOptions options = arguments.experiment;
  options.gander = fs::read_symlink("/proc/self/exe");
  options.version = GANDER_VERSION;
  options.here = fs::current_path();
  (arguments.slurm ? run_on_slurm : run_here)(Experiment(std::move(options)), arguments);
  return ExitCode::done;
}

}  // namespace

void declare_bench(CLI::App& program) {
  const auto arguments = std::make_shared<BenchArguments>();
  ExperimentOptions& options = arguments->experiment;
  Command command(program, "bench", "Train and test planners on a suite of tasks",
                  "gander bench suite --train gander --time-limit 10 --jobs 4 \\\n"
                  "    --planner 'lama=fast-downward.py --alias lama-first {domain} {problem}'");
  command.text("suite", options.suite, "A folder of domains, or one domain's folder");
  command.text("--output", options.output, "The folder for the results. A run there is resumed");
  command.texts("--train", options.trained, "NAME: Gander, trained on each domain by this run (the default)");
  command.texts("--models", options.models, "NAME=FOLDER: Gander with the models FOLDER/DOMAIN.model");
  command.texts("--untrained", options.untrained, "NAME: Gander with no model");
  command.texts(
      "--planner", options.planners,
      "NAME=COMMAND: any planner. Placeholders: {domain} {problem} {plan} {domain_name} {task_name} "
      "{time_limit} {memory_limit} {model} {here} {gander}");
  command.texts("--learner", options.learners,
                "NAME=COMMAND: how that planner learns its {model} from {domain} and {training_tasks}");
  command.texts("--train-args", options.train_arguments,
                "NAME=ARGUMENTS: more arguments for training, such as --plans {training_plans}");
  command.texts("--plan-args", options.plan_arguments, "NAME=ARGUMENTS: more arguments for planning");
  declare_filter(command, options.filter);
  command.positive("--time-limit", options.time_limit, "Seconds of wall time for a task (default 1800)");
  command.integer("--memory-limit", options.memory_limit, 1, "MiB for a task (default 8192)");
  command.positive("--train-time-limit", options.train_time_limit, "Seconds to train a domain (default 600)");
  command.integer("--train-memory-limit", options.train_memory_limit, 1, "MiB for training (default 32768)");
  command.integer("--jobs", arguments->jobs, 1, "Runs at a time (default 1; no limit with --slurm)");
  command.flag("--keep-plans", options.keep_plans, "Keep the plans in the output folder");
  command.flag("--keep-logs", options.keep_logs, "Keep the output of every run, not only of failed ones");
  command.flag("--slurm", arguments->slurm, "Submit the unfinished runs as Slurm job arrays");
  command.text("--sbatch-args", arguments->sbatch_arguments, "More arguments for sbatch, in one string");
  command.integer("--array-size", arguments->array_size, 1,
                  "The most elements in a job array (default 1000)");
  command.integer("--slurm-element", arguments->slurm_element, 0, "Used by the submitted jobs");
  command.progress(arguments->progress);
  command.json(arguments->json);
  command.run([arguments] { return bench(*arguments); });
}

}  // namespace gander::cli
