#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "cli/command.hpp"
#include "learning/gnn/training.hpp"

// What the `train` commands of the csp, lcl and ramsey modules share.
namespace gander::cli {

// What a command sets before `declare` is its default. `--time-limit` or `--updates` replaces both budgets.
struct TrainingOptions {
  learning::Regimen regimen;
  std::string output;
  std::string device = "cpu";

  std::string curve;
  double seconds = 0;
  int64_t updates = 0;
  int64_t threads = 1;
  int64_t seed = 0;
  int64_t validate_every = 0;
  bool progress = false;
  bool json = false;

  // --output, --time-limit, --updates, --rate, --validate-every, --threads, --seed, --device, --curve,
  // --progress and --json.
  void declare(Command& command);

  // Calls `train` with the regimen, shows its curve, writes that to `--curve` and prints a summary, also when
  // a signal ends it. `train` sets the regimen's subject, and writes `output` in `Course::on_best`.
  ExitCode run(const std::function<void(learning::Regimen)>& train) const;
};

}  // namespace gander::cli
