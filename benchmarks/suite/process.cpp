#include "benchmarks/suite/process.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <csignal>

#include "base/budget.hpp"
#include "base/descriptor.hpp"
#include "benchmarks/suite/descendants.hpp"

namespace gander::benchmarks {
namespace {

constexpr double kSecondsBetweenMemoryChecks = 0.1;
constexpr double kSecondsBeforeKill = 1;
constexpr int kSignalExit = 128;

// Forks, calls `prepare` in the child, and runs the command there. Throws if the program cannot start.
template <class Prepare>
pid_t launch(Words command, const Descriptor& out, const Descriptor& err, const Prepare& prepare) {
  std::vector<char*> arguments;
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  const Descriptor nothing = open_for_reading("/dev/null");
  Pipe failure;
  const pid_t child = fork();
  if (child < 0) fail_with_errno(ExitCode::internal_error, "cannot start a process");
  if (child == 0) {
    dup2(nothing.number(), STDIN_FILENO);
    dup2(out.number(), STDOUT_FILENO);
    dup2(err.number(), STDERR_FILENO);
    for (const int signal : {SIGINT, SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_DFL);
    if (prepare()) execvp(arguments[0], arguments.data());
    dprintf(failure.writer.number(), "%s", std::strerror(errno));
    _exit(1);
  }
  failure.writer.close();
  if (const std::string cause = failure.reader.read_rest(); !cause.empty()) {
    waitpid(child, nullptr, 0);
    throw Error(ExitCode::bad_usage, fmt::format("cannot run {}: {}", command[0], cause));
  }
  return child;
}

int exit_code_of(int status) {
  return WIFSIGNALED(status) ? kSignalExit + WTERMSIG(status) : WEXITSTATUS(status);
}

// Has the kernel kill the caller's process group when the pipe's other end closes. That ends a run even if
// its supervisor is killed too.
bool die_with_writer(const Descriptor& reader) {
  const int end = reader.number();
  return fcntl(end, F_SETOWN, -getpid()) == 0 && fcntl(end, F_SETSIG, SIGKILL) == 0 &&
         fcntl(end, F_SETFL, O_ASYNC) == 0 && fcntl(end, F_SETFD, 0) == 0;
}

class Supervisor {
 public:
  explicit Supervisor(const ProcessOptions& options) : options_(options) {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    sigemptyset(&signals_);
    for (const int signal : {SIGCHLD, SIGTERM}) sigaddset(&signals_, signal);
    sigprocmask(SIG_BLOCK, &signals_, &old_mask_);
  }
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;
  ~Supervisor() {
    end_descendants();
    sigprocmask(SIG_SETMASK, &old_mask_, nullptr);
  }

  std::optional<ProcessOutcome> run() {
    const Descriptor log = open_for_writing(options_.log);
    start_ = Clock::now();
    program_ = launch(options_.command, log, log, [&] {
      const rlimit no_core_file{0, 0};
      return setpgid(0, 0) == 0 && die_with_writer(lifeline_.reader) &&
             prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && setrlimit(RLIMIT_CORE, &no_core_file) == 0 &&
             sigprocmask(SIG_SETMASK, &old_mask_, nullptr) == 0 && chdir(options_.folder.c_str()) == 0 &&
             setenv("PWD", options_.folder.c_str(), 1) == 0;
    });
    if (!watch_until(options_.time_limit)) stop_program();
    outcome_.wall_seconds = seconds_since(start_);
    end_descendants();
    wait_for_cancellation();
    if (cancelled_) return std::nullopt;
    add_usage();
    return outcome_;
  }

 private:
  void sleep_until_signal(double seconds) {
    const auto nanoseconds = static_cast<int64_t>(std::max(seconds, 0.0) * 1e9);
    const timespec timeout{nanoseconds / 1'000'000'000, nanoseconds % 1'000'000'000};
    if (sigtimedwait(&signals_, nullptr, &timeout) == SIGTERM) cancelled_ = true;
  }

  // Returns whether any child is left.
  bool reap() {
    int status = 0;
    while (const pid_t child = waitpid(-1, &status, WNOHANG | __WALL)) {
      if (child < 0) return false;
      if (child != program_) continue;
      outcome_.exit_code = exit_code_of(status);
      program_ = 0;
    }
    return true;
  }

  void check_memory() {
    int64_t used = descendants_.memory_kb();
    if (used > options_.memory_limit_kb) used = descendants_.unshared_memory_kb();
    outcome_.peak_memory_kb = std::max(outcome_.peak_memory_kb, used);
    outcome_.out_of_memory = used > options_.memory_limit_kb;
  }

  // Returns whether the run is over by that many seconds from its start.
  bool watch_until(double seconds) {
    while (true) {
      reap();
      if (program_ == 0 || cancelled_ || outcome_.out_of_memory) return true;
      const double now = seconds_since(start_);
      if (now >= seconds) return false;
      if (now >= next_memory_check_) {
        next_memory_check_ = now + kSecondsBetweenMemoryChecks;
        check_memory();
      } else {
        sleep_until_signal(std::min(seconds, next_memory_check_) - now);
      }
    }
  }

  void stop_program() {
    outcome_.out_of_time = true;
    if (options_.at_time_limit) options_.at_time_limit();
    const double last_moment = options_.time_limit + options_.patience;
    if (watch_until(last_moment)) return;
    kill(-program_, SIGTERM);
    watch_until(last_moment + kSecondsBeforeKill);
  }

  void end_descendants() {
    if (program_ != 0) kill(-program_, SIGKILL);
    while (reap()) {
      for (const pid_t process : descendants_.list()) kill(process, SIGKILL);
      sleep_until_signal(0.01);
    }
  }

  void wait_for_cancellation() {
    const bool terminated = outcome_.exit_code == kSignalExit + SIGTERM && !outcome_.out_of_time;
    const double delay = std::max(options_.cancel_delay, terminated ? 0.25 : 0.0);
    const Clock::time_point start = Clock::now();
    while (!cancelled_ && seconds_since(start) < delay) sleep_until_signal(delay - seconds_since(start));
  }

  void add_usage() {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    for (const timeval& time : {usage.ru_utime, usage.ru_stime}) {
      outcome_.cpu_seconds += static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
    }
    // The kernel's figure is for the largest single process, and catches a peak between two checks.
    outcome_.peak_memory_kb = std::max<int64_t>(outcome_.peak_memory_kb, usage.ru_maxrss);
    outcome_.out_of_memory = outcome_.peak_memory_kb > options_.memory_limit_kb;
  }

  const ProcessOptions& options_;
  sigset_t signals_{};
  sigset_t old_mask_{};
  Pipe lifeline_;
  Descendants descendants_;
  pid_t program_ = 0;  // It is 0 once the program has been reaped.
  Clock::time_point start_;
  double next_memory_check_ = kSecondsBetweenMemoryChecks;
  bool cancelled_ = false;
  ProcessOutcome outcome_;
};

}  // namespace

std::optional<ProcessOutcome> supervise(const ProcessOptions& options) {
  return Supervisor(options).run();
}

std::string output_of(const Words& command) {
  const Descriptor out(memfd_create("out", MFD_CLOEXEC));
  const Descriptor err(memfd_create("err", MFD_CLOEXEC));
  const pid_t child = launch(command, out, err, [] { return true; });
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  const Descriptor& wanted = status == 0 ? out : err;
  lseek(wanted.number(), 0, SEEK_SET);
  std::string text = wanted.read_rest();
  text.erase(text.find_last_not_of(" \n") + 1);
  if (status != 0) throw Error(ExitCode::bad_usage, fmt::format("{} failed: {}", command[0], text));
  return text;
}

}  // namespace gander::benchmarks
