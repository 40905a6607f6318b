#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "cli/training.hpp"
#include "learning/gnn/training.hpp"

namespace gander::cli {

// What the `train` commands of the csp, lcl and ramsey modules share: a regimen, its curve and its
// checkpoint.
struct ModuleTraining {
  using Save = std::function<void(const std::string& model)>;

  // What a command sets here is its default. `--time-limit` or `--updates` replaces both budgets.
  learning::Regimen regimen;
  Training common;
  std::string curve;
  double seconds = 0;
  int64_t updates = 0;
  int64_t validate_every = 0;

  void declare(Command& command);

  // `train` sets the regimen's subject, and saves each best model. No output may replace one of `inputs`.
  [[noreturn]] void run(const std::vector<std::string>& inputs,
                        FunctionRef<void(const learning::Regimen&, const Save&)> train) const;
};

}  // namespace gander::cli
