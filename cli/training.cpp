#include "cli/training.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <ctime>
#include <new>

#include "base/parallel.hpp"
#include "cli/output.hpp"

namespace gander::cli {

void Training::declare(Command& command) {
  threads = static_cast<int64_t>(available_cores());
  command.required_text("--output", output, "The model file. It holds this run's best model so far");
  command.threads(threads, "Default: all cores");
  command.device(device, "Where to train a network");
  command.seed(seed);
  command.progress(progress);
  command.json(json);
}

void Training::run(ModelOutput& model, Watchdog::Limits limits, FunctionRef<void()> train,
                   FunctionRef<std::string(nlohmann::ordered_json&)> summarise) const {
  Watchdog watchdog(limits, [&](ExitCode code) {
    nlohmann::ordered_json object{{"status", "trained"}, {"model", output}};
    std::string text = summarise(object);
    if (text.empty()) {
      print_failure(code, "wrote no model, as it was stopped first", json);
      return false;
    }
    const std::string earlier = model.close(code == ExitCode::done || code == ExitCode::out_of_time);
    if (!earlier.empty()) {
      object["earlier_model"] = earlier;
      text += fmt::format("As this run did not finish, the model that it replaced is kept in {}.\n", earlier);
    }
    object["total_seconds"] = seconds_since(process_start());
    object["cpu_seconds"] = static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
    object["peak_memory_kb"] = peak_memory_kb();
    json ? print_json(object) : print_text(text);
    return true;
  });
  try {
    train();
  } catch (const std::bad_alloc&) {
    watchdog.finish(ExitCode::out_of_memory);
  }
  watchdog.finish(ExitCode::done);
}

}  // namespace gander::cli
