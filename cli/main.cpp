#include <csignal>

#include "cli/commands.hpp"

int main(int argc, char** argv) {
  using namespace gander::cli;
  // A write past the file size limit should fail like any other write, not end the process.
  std::signal(SIGXFSZ, SIG_IGN);
  return run_program(
      argc, argv,
      {declare_plan, declare_train, declare_explain, declare_features, declare_validate, declare_bench,
       declare_report, declare_generate, declare_csp, declare_lcl, declare_ramsey});
}
