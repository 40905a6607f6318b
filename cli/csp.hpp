#pragma once

#include <cstdint>
#include <string>

#include "cli/command.hpp"
#include "cli/csp_methods.hpp"
#include "learning/csp/read/instance.hpp"

namespace gander::cli {

// The options that `csp solve` and `csp eval` share.
struct CspSearchOptions {
  std::string goal;
  int64_t colours = 0;
  CspMethodOptions method;
  int64_t steps = 0;
  int64_t runs = 1;
  int64_t seed = 0;
  double seconds = 0;
  bool json = false;
  bool progress = false;

  void declare(Command& command);
  csp::ReadOptions reading() const;
  csp::SearchLimits limits() const;
};

void declare_csp_solve(CLI::App& group);
void declare_csp_eval(CLI::App& group);
void declare_csp_train(CLI::App& group);
void declare_csp_generate(CLI::App& group);

}  // namespace gander::cli
