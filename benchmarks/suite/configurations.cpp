#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "benchmarks/suite/experiment.hpp"
#include "benchmarks/suite/names.hpp"
#include "benchmarks/suite/result.hpp"

namespace gander::benchmarks {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxNameBytes = 80;

[[noreturn]] void refuse(const std::string& message) {
  throw Error(ExitCode::bad_usage, message);
}

std::pair<std::string, std::string> split_setting(const std::string& setting) {
  const size_t equals = setting.find('=');
  if (equals == std::string::npos || setting.find_first_not_of(" \t\r\n", equals + 1) == std::string::npos) {
    refuse("expected NAME=VALUE, not " + setting);
  }
  return {setting.substr(0, equals), setting.substr(equals + 1)};
}

void append(Words& words, const std::string& text) {
  for (std::string& word : split_words(text)) words.push_back(std::move(word));
}

class ConfigurationList {
 public:
  explicit ConfigurationList(const ExperimentOptions& options) : options_(options) {}

  Configuration& add(const std::string& name) {
    if (name.empty() || name.size() > kMaxNameBytes || name.find('=') != std::string::npos ||
        !is_storable(name)) {
      refuse(fmt::format("a configuration's name is 1 to {} bytes of UTF-8 without \"=\", not \"{}\"",
                         kMaxNameBytes, name));
    }
    if (std::ranges::count(all, name, &Configuration::name) > 0)
      refuse("two configurations are named " + name);
    return all.emplace_back(Configuration{.name = name});
  }

  Configuration& add_gander(const std::string& name, bool with_model) {
    Configuration& configuration = add(name);
    configuration.is_gander = true;
    configuration.plan = split_words(
        "{gander} plan {domain} {problem} --plan-file {plan} --time-limit {time_limit} "
        "--memory-limit {memory_limit} --json");
    if (with_model) append(configuration.plan, "--model {model}");
    return configuration;
  }

  void add_trained_gander(const std::string& name) {
    teach(add_gander(name, true),
          "{gander} train {domain} {training_tasks} --output {model} --time-limit {time_limit} "
          "--memory-limit {memory_limit} --json");
  }

  void teach(Configuration& configuration, const std::string& command) const {
    configuration.train = split_words(command);
    configuration.models =
        fs::path(options_.here) / options_.output / "models" / to_file_name(configuration.name);
  }

  Configuration& find(const std::string& name) {
    const auto found = std::ranges::find(all, name, &Configuration::name);
    if (found == all.end()) refuse("no configuration is named " + name);
    return *found;
  }

  std::vector<Configuration> all;

 private:
  const ExperimentOptions& options_;
};

}  // namespace

std::vector<Configuration> make_configurations(const ExperimentOptions& options, bool suite_can_train) {
  ConfigurationList list(options);
  for (const std::string& name : options.trained) list.add_trained_gander(name);
  for (const std::string& setting : options.models) {
    const auto [name, folder] = split_setting(setting);
    list.add_gander(name, true).models = fs::path(options.here) / folder;
  }
  for (const std::string& name : options.untrained) list.add_gander(name, false);
  for (const std::string& setting : options.planners) {
    const auto [name, command] = split_setting(setting);
    list.add(name).plan = split_words(command);
  }
  if (list.all.empty() && suite_can_train) list.add_trained_gander("gander");
  if (list.all.empty()) list.add_gander("gander", false);

  for (const std::string& setting : options.learners) {
    const auto [name, command] = split_setting(setting);
    Configuration& configuration = list.find(name);
    if (configuration.is_gander) refuse("--learner goes with --planner, and " + name + " is Gander");
    list.teach(configuration, command);
  }
  for (const std::string& setting : options.train_arguments) {
    const auto [name, arguments] = split_setting(setting);
    Configuration& configuration = list.find(name);
    if (!configuration.trains()) refuse(name + " does not train, so it takes no --train-args");
    append(configuration.train, arguments);
  }
  for (const std::string& setting : options.plan_arguments) {
    const auto [name, arguments] = split_setting(setting);
    append(list.find(name).plan, arguments);
  }
  for (Configuration& configuration : list.all) {
    // Left to itself, training takes every core, and would slow the timed runs beside it.
    const auto sets_threads = [](const std::string& word) { return word.starts_with("--threads"); };
    if (configuration.is_gander && configuration.trains() &&
        std::ranges::none_of(configuration.train, sets_threads)) {
      append(configuration.train, "--threads 1");
    }
  }
  return std::move(list.all);
}

}  // namespace gander::benchmarks
