#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <string>

#include "base/function_ref.hpp"
#include "cli/command.hpp"
#include "cli/watchdog.hpp"
#include "planner/api/model_output.hpp"

namespace gander::cli {

// What all four `train` commands share.
struct Training {
  std::string output;
  std::string device = "cpu";
  int64_t threads = 1;
  int64_t seed = 0;
  bool progress = false;
  bool json = false;

  // Declares an option for each of these.
  void declare(Command& command);

  // Runs `train` until it ends or a limit or a signal comes, prints a summary and ends the process.
  // `summarise` adds to the JSON and returns the text, which is empty if no model was written. It runs under
  // `file_write_mutex`.
  [[noreturn]] void run(ModelOutput& model, Watchdog::Limits limits, FunctionRef<void()> train,
                        FunctionRef<std::string(nlohmann::ordered_json&)> summarise) const;
};

}  // namespace gander::cli
