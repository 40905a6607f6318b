#include "cli/module_training.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <optional>

#include "cli/output.hpp"

namespace gander::cli {
namespace {

using learning::Curve;
using learning::CurvePoint;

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

std::string summarise(const std::string& file, const Curve& curve, uint64_t resumed,
                      nlohmann::ordered_json& object) {
  if (curve.empty()) return "";
  const CurvePoint& best =
      *std::find_if(curve.rbegin(), curve.rend(), [](auto& point) { return point.is_best; });
  object["updates"] = curve.back().updates;
  object["resumed_updates"] = resumed;
  object["best_updates"] = best.updates;
  object["validation_error"] = best.validation.error;
  object["validation"] = best.validation.details;
  return fmt::format(
      "{}Wrote {} after {} updates and {:.1f} s. It has the best weights:\n  {}\n",
      resumed > 0 ? fmt::format("Went on from update {} of an unfinished run.\n", resumed) : "", file,
      curve.back().updates, curve.back().seconds, describe(best));
}

}  // namespace

void ModuleTraining::declare(Command& command) {
  command.positive("--time-limit", seconds, "Seconds of wall time to train for");
  command.integer(
      "--updates", updates, 1,
      "Updates to train for. Each thread adds a batch to each. With the same threads, a run repeats exactly");
  command.positive("--rate", regimen.rate,
                   fmt::format("The first learning rate (default: {})", regimen.rate));
  command.integer("--validate-every", validate_every, 1, "Updates between points of the learning curve");
  command.text("--curve", curve, "A CSV file for the learning curve");
  common.declare(command);
}

void ModuleTraining::run(const std::vector<std::string>& inputs,
                         FunctionRef<void(const learning::Regimen&, const Save&)> train) const {
  ModelOutput model(common.output, false);
  learning::Regimen chosen = regimen;
  if (seconds > 0 || updates > 0) {
    chosen.seconds = seconds;
    chosen.updates = updates;
  }
  if (validate_every > 0) chosen.validate_every = validate_every;
  chosen.threads = common.threads;
  chosen.seed = common.seed;
  chosen.checkpoint = model.beside(".checkpoint");
  std::optional<ResultFile> curve_file;
  if (!curve.empty()) curve_file.emplace(curve, false, inputs);
  model.check_apart(inputs, {curve, chosen.checkpoint});

  Curve so_far;  // It changes only under `file_write_mutex`.
  std::atomic<uint64_t> resumed = 0;
  chosen.on_resume = [&](uint64_t done) { resumed = done; };
  chosen.on_point = [&](const Curve& points) {
    so_far = points;
    if (curve_file) curve_file->write(as_csv(points));
    print_progress(common.progress, describe(points.back()));
  };
  const auto work = [&] { train(chosen, [&](const std::string& text) { model.write(text); }); };
  common.run(model, {}, work, [&](nlohmann::ordered_json& object) {
    if (curve_file) curve_file->close();
    return summarise(common.output, so_far, resumed, object);
  });
}

}  // namespace gander::cli
