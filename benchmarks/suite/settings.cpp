#include "benchmarks/suite/settings.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/destination.hpp"
#include "base/files.hpp"
#include "benchmarks/suite/names.hpp"

namespace gander::benchmarks {
namespace {

namespace fs = std::filesystem;
using OrderedJson = nlohmann::ordered_json;

std::string to_text(const OrderedJson& json, int indent = -1) {
  return json.dump(indent, ' ', false, OrderedJson::error_handler_t::replace);
}

// Everything that a result depends on.
OrderedJson describe(const Experiment& experiment) {
  const ExperimentOptions& options = experiment.options();
  OrderedJson settings = {{"format", kResultFormat},
                          {"suite", fs::canonical(fs::path(options.here) / options.suite).string()},
                          {"time_limit", options.time_limit},
                          {"memory_limit", options.memory_limit}};
  for (const Configuration& configuration : experiment.configurations()) {
    OrderedJson& entry = settings["configurations"][configuration.name];
    entry = {{"plan", configuration.plan}, {"train", configuration.train}};
    if (to_text(entry).find("{here}") != std::string::npos) entry["here"] = options.here;
    if (configuration.is_gander) {
      entry["version"] = options.version;
    } else if (const std::string& program = configuration.plan.front();
               program.find('{') == std::string::npos) {
      entry["program"] = find_program(program, options.here).lexically_normal().string();
    }
    if (configuration.trains()) {
      entry["train_time_limit"] = options.train_time_limit;
      entry["train_memory_limit"] = options.train_memory_limit;
    } else if (!configuration.models.empty()) {
      for (const SuiteDomain& domain : experiment.domains()) {
        const std::string model = read_file(Run{&configuration, &domain}.model());
        entry["model_hashes"][domain.name] = fmt::format("{:016x}", stable_hash(model));
      }
    }
  }
  return OrderedJson::parse(to_text(settings));
}

void merge(OrderedJson& stored, const OrderedJson& wanted, const std::string& place) {
  if (stored.is_null()) {
    stored = wanted;
  } else if (stored.is_object() && wanted.is_object()) {
    for (const auto& entry : wanted.items())
      merge(stored[entry.key()], entry.value(), place + ' ' + entry.key());
  } else if (stored != wanted) {
    throw Error(
        ExitCode::bad_usage,
        fmt::format("{} was {} and is now {}. Resume with the old settings, or choose another --output",
                    place, to_text(stored), to_text(wanted)));
  }
}

}  // namespace

Journal open_output(const Experiment& experiment) {
  const fs::path& folder = experiment.folder();
  const fs::path file = folder / kSettingsFile;
  const OrderedJson wanted = describe(experiment);
  make_folder(folder);
  Journal journal(folder);
  {
    const Descriptor held = journal.lock();
    OrderedJson stored;
    if (fs::exists(file)) {
      // Copying recurses, and no setting lies deep.
      const auto is_shallow = [](int depth, OrderedJson::parse_event_t /*event*/, OrderedJson& /*value*/) {
        return depth < 8;
      };
      stored = OrderedJson::parse(read_file(file), is_shallow, false);
      if (!stored.is_object() || !stored.contains("format")) {
        throw Error(ExitCode::bad_input, file.string() + " is damaged, or was not written by gander bench");
      }
    } else if (fs::exists(folder / kResultsFile)) {
      throw Error(ExitCode::bad_input, folder.string() + " has results but no settings.json to resume under");
    }
    OrderedJson merged = stored;
    merge(merged, wanted, file.string() + ':');
    if (merged != stored) write_file(file, to_text(merged, 2) + '\n');
  }
  journal.refresh();
  return journal;
}

}  // namespace gander::benchmarks
