#include <fcntl.h>
#include <unistd.h>

#include <csignal>

#include "cli/commands.hpp"

int main(int argc, char** argv) {
  using namespace gander::cli;
  // A write past the file size limit should fail like any other write, not end the process.
  std::signal(SIGXFSZ, SIG_IGN);
  // If a standard stream is closed, no file may take its number and get the text that is meant for it.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/", O_RDONLY);
  }
  return run_program(
      argc, argv,
      {declare_plan, declare_train, declare_explain, declare_features, declare_validate, declare_bench,
       declare_report, declare_generate, declare_csp, declare_lcl, declare_ramsey});
}
