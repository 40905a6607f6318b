#include "cli/training_options.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <ctime>

#include "base/files.hpp"
#include "base/parallel.hpp"
#include "cli/output.hpp"
#include "cli/watchdog.hpp"

namespace gander::cli {
namespace {

using learning::Curve;
using learning::CurvePoint;

constexpr int64_t kMaxThreads = 1024;

std::string as_csv(const Curve& curve) {
  std::string text = "updates,seconds,rate,loss,validation_error";
  for (const auto& [name, value] : curve.front().validation.details) text += "," + name;
  for (const CurvePoint& point : curve) {
    text += fmt::format("\n{},{:.2f},{:.3g},{:.6g},{:.6g}", point.updates, point.seconds, point.rate,
                        point.loss, point.validation.error);
    for (const auto& [name, value] : point.validation.details) text += fmt::format(",{:.6g}", value);
  }
  return text + "\n";
}

bool summarise(const TrainingOptions& options, const Curve& curve, ExitCode code) {
  if (curve.empty()) {
    print_failure(code, "wrote no model, as it was stopped first", options.json);
    return false;
  }
  const CurvePoint& best =
      *std::find_if(curve.rbegin(), curve.rend(), [](auto& point) { return point.is_best; });
  if (options.json) {
    print_json({{"status", "trained"},
                {"model", options.output},
                {"updates", curve.back().updates},
                {"best_updates", best.updates},
                {"validation_error", best.validation.error},
                {"validation", best.validation.details},
                {"total_seconds", seconds_since(process_start())},
                {"cpu_seconds", static_cast<double>(std::clock()) / CLOCKS_PER_SEC},
                {"peak_memory_kb", peak_memory_kb()}});
  } else {
    print_text(fmt::format("Wrote {} after {} updates and {:.1f} s. It has the best weights:\n  {}\n",
                           options.output, curve.back().updates, curve.back().seconds, describe(best)));
  }
  return true;
}

}  // namespace

void TrainingOptions::declare(Command& command) {
  threads = static_cast<int64_t>(available_cores());
  command.required_text("--output", output,
                        "The model file. An interrupted run goes on from FILE.checkpoint");
  command.positive("--time-limit", seconds, "Seconds of wall time to train for");
  command.integer("--updates", updates, 1,
                  "Updates to train for. With the same threads, a run repeats exactly");
  command.positive("--rate", regimen.rate,
                   fmt::format("The first learning rate (default: {})", regimen.rate));
  command.integer("--validate-every", validate_every, 1, "Updates between points of the learning curve");
  command.integer("--threads", threads, 1, "Each adds a batch to every update (default: all cores)");
  command.integer("--seed", seed, 0, "Default: 0");
  command.choice("--device", device, {"cpu", "cuda"}, "Where to train a network");
  command.text("--curve", curve, "A CSV file for the learning curve");
  command.flag("--progress", progress, "Show progress even if standard error is no terminal");
  command.flag("--json", json, "Print the report as one JSON object");
}

ExitCode TrainingOptions::run(const std::function<void(learning::Regimen)>& train) const {
  check_writable(output);
  if (!curve.empty()) check_writable(curve);
  learning::Regimen chosen = regimen;
  if (seconds > 0 || updates > 0) {
    chosen.seconds = seconds;
    chosen.updates = updates;
  }
  if (validate_every > 0) chosen.validate_every = validate_every;
  chosen.threads = std::min(threads, kMaxThreads);
  chosen.seed = seed;
  if (!std::filesystem::is_other(output)) chosen.checkpoint = output + ".checkpoint";
  Curve so_far;  // It changes only under `file_write_mutex`.
  chosen.on_point = [&](const Curve& points) {
    so_far = points;
    if (!curve.empty()) write_file(curve, as_csv(points));
    if (shows_progress(progress))
      fmt::print(stderr, "[{:6.1f}s] {}\n", points.back().seconds, describe(points.back()));
  };
  Watchdog watchdog({}, [&](ExitCode code) { return summarise(*this, so_far, code); });
  train(chosen);
  watchdog.finish(ExitCode::done);
}

}  // namespace gander::cli
