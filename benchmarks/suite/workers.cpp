#include "benchmarks/suite/workers.hpp"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>
#include <cstdio>
#include <filesystem>

namespace gander::benchmarks {
namespace {

[[noreturn]] void become_worker(pid_t parent, FunctionRef<void()> work, const Descriptor& messages) {
  const auto fail = [&](ExitCode code, const char* message) {
    dprintf(messages.number(), "%s", message);
    _exit(static_cast<int>(code));
  };
  setsid();
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  std::signal(SIGTERM, SIG_DFL);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (getppid() != parent) _exit(0);
  // Under another name, it is not hit when someone kills the program by its name.
  prctl(PR_SET_NAME, "bench-worker");
  try {
    work();
  } catch (const Error& error) {
    fail(error.code(), error.what());
  } catch (const std::filesystem::filesystem_error& error) {
    fail(ExitCode::write_failed, error.what());
  } catch (const std::exception& error) {
    fail(ExitCode::internal_error, error.what());
  }
  _exit(0);
}

}  // namespace

Workers::Workers() {
  // Exit statuses are lost while this signal is ignored, which a parent may have passed on.
  std::signal(SIGCHLD, SIG_DFL);
}

Workers::~Workers() {
  for (const Worker& worker : running_) kill(worker.id, SIGTERM);
  for (const Worker& worker : running_) waitpid(worker.id, nullptr, 0);
}

void Workers::start(FunctionRef<void()> work) {
  Pipe messages;
  const pid_t parent = getpid();
  const pid_t id = fork();
  if (id < 0) fail_with_errno(ExitCode::internal_error, "cannot start a process");
  if (id == 0) become_worker(parent, work, messages.writer);
  running_.push_back({id, std::move(messages.reader)});
}

void Workers::wait(int milliseconds) {
  std::vector<pollfd> pipes;
  pipes.reserve(running_.size());
  for (const Worker& worker : running_) pipes.push_back({worker.messages.number(), POLLIN, 0});
  poll(pipes.data(), pipes.size(), milliseconds);
  for (size_t index = pipes.size(); index-- > 0;) {
    if (pipes[index].revents == 0) continue;
    const std::string message = running_[index].messages.read_rest();
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(running_[index].id, &status, 0));
    running_.erase(running_.begin() + index);
    if (WIFSIGNALED(status)) {
      throw Error(ExitCode::internal_error, std::string("a worker was ended (") +
                                                strsignal(WTERMSIG(status)) +
                                                "); the same command resumes the run");
    }
    if (WEXITSTATUS(status) != 0) throw Error(static_cast<ExitCode>(WEXITSTATUS(status)), message);
  }
}

}  // namespace gander::benchmarks
