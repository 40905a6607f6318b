#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <memory>

#include "base/destination.hpp"
#include "base/files.hpp"
#include "cli/csp.hpp"
#include "cli/module_training.hpp"
#include "learning/csp/policy/policy_file.hpp"
#include "learning/csp/policy/training.hpp"
#include "learning/csp/read/instance.hpp"
#include "learning/gnn/tensor.hpp"

namespace gander::cli {
namespace {

using namespace csp;

constexpr double kUnset = -1;
constexpr double kDefaultSeconds = 300;
constexpr size_t kValidationCount = 32;
// Limits far past anything useful, which keep a slip of the finger from filling the memory.
constexpr int64_t kMaxCount = 100'000;

template <class Value>
using Names = std::array<std::pair<std::string_view, Value>, 3>;

constexpr Names<Reward> kRewards{
    {{"improvement", Reward::improvement}, {"geometric", Reward::geometric}, {"quality", Reward::quality}}};
constexpr Names<Baseline> kBaselines{
    {{"none", Baseline::none}, {"others", Baseline::others}, {"critic", Baseline::critic}}};

// What is empty or negative comes from the preset.
struct Arguments {
  ModuleTraining shared{.regimen = {.seconds = kDefaultSeconds, .rate = 4e-3, .validate_every = 1000}};
  std::vector<std::string> paths;
  std::string distribution;
  std::string goal;
  int64_t colours = 0;
  int64_t variables = 0;
  int64_t first_variables = 0;
  int64_t validation_variables = 0;

  std::string preset = "default";
  std::string from;
  std::string kind;
  int64_t width = -1;
  std::string aggregation;
  bool moves_one_variable = false;

  int64_t steps = -1;
  int64_t instances = -1;
  int64_t rollouts = -1;
  int64_t warm_up = -1;
  std::string reward;
  std::string baseline;
  double discount = kUnset;
  double lambda = kUnset;
  double entropy = kUnset;
  double local_credit = kUnset;
  double temperature = kUnset;
  double pressure = kUnset;
  double pressure_decay = kUnset;
  int64_t validation_count = -1;
  int64_t validation_steps = -1;
};

void require(bool condition, const std::string& message) {
  if (!condition) throw Error(ExitCode::bad_usage, message);
}

template <class Given, class Setting>
void take(Given given, Setting& setting) {
  if (given >= 0) setting = given;
}

template <class Value>
std::string name_in(const Names<Value>& names, Value value) {
  return std::string(std::ranges::find(names, value, &Names<Value>::value_type::second)->first);
}

template <class Value>
Value value_in(const Names<Value>& names, std::string_view name) {
  return std::ranges::find(names, name, &Names<Value>::value_type::first)->second;
}

PolicyTraining training_of(const Arguments& given, std::string_view family) {
  PolicyTraining training =
      given.preset == "paper" ? paper_training() : usual_training(distribution_named(family));
  EpisodeOptions& episode = training.episode;
  take(given.steps, episode.steps);
  take(given.instances, training.instances);
  take(given.rollouts, training.rollouts);
  take(given.warm_up, training.warm_up);
  take(given.validation_steps, training.validation_steps);
  take(given.discount, episode.discount);
  take(given.lambda, episode.lambda);
  take(given.entropy, episode.entropy);
  take(given.local_credit, episode.local_credit);
  take(given.temperature, episode.temperature);
  take(given.pressure, episode.pressure);
  take(given.pressure_decay, episode.pressure_decay);
  if (!given.reward.empty()) episode.reward = value_in(kRewards, given.reward);
  if (!given.baseline.empty()) episode.baseline = value_in(kBaselines, given.baseline);
  training.device = given.shared.common.device;
  require(given.lambda < 0 || episode.baseline == Baseline::critic, "--lambda needs --baseline critic");
  require(episode.baseline != Baseline::others || training.rollouts > 1,
          "--baseline others needs at least 2 --rollouts");
  return training;
}

std::unique_ptr<Policy> first_policy(const Arguments& given, std::string_view family) {
  const bool shapes_network = given.width >= 0 || !given.aggregation.empty();
  if (!given.from.empty()) {
    require(!shapes_network && given.kind.empty() && !given.moves_one_variable,
            "--from takes its kind and shape from the model");
    return read_policy(find_csp_model(given.from));
  }
  PolicyShape shape = given.preset == "paper" ? paper_shape(family) : PolicyShape{};
  shape.is_network = given.kind != "wl";
  shape.moves_one_variable = given.moves_one_variable;
  require(shape.is_network || !shapes_network, "--width and --aggregation are for --kind gnn");
  take(given.width, shape.width);
  if (!given.aggregation.empty()) shape.aggregation = learning::reduce_named(given.aggregation);
  return make_policy(shape, given.shared.common.seed);
}

// These two add to `subject` what they learn from.
TrainingSet set_from_distribution(const Arguments& given, size_t validation_count, std::string& subject) {
  require(given.goal.empty() && given.colours == 0,
          "--problem and --colors are for files, not for --distribution");
  const Distribution& distribution = distribution_named(given.distribution);
  const auto either = [](int64_t size, uint32_t otherwise) {
    return size > 0 ? static_cast<uint32_t>(size) : otherwise;
  };
  const uint32_t last = either(given.variables, distribution.variables);
  const GeneratedSizes sizes{either(given.first_variables, last), last,
                             either(given.validation_variables, 2 * last)};
  subject += fmt::format("--distribution {} --first-variables {} --variables {} --validation-variables {}",
                         distribution.name, sizes.first, sizes.last, sizes.validation);
  return generated_set(distribution, sizes, validation_count);
}

TrainingSet set_from_files(const Arguments& given, size_t validation_count, std::string& subject) {
  require(given.variables == 0 && given.first_variables == 0 && given.validation_variables == 0,
          "files have their own numbers of variables");
  std::vector<Problem> problems;
  uint64_t digest = combine(combine_all(0, given.goal), given.colours);
  const ReadOptions options{goal_named(given.goal), static_cast<uint32_t>(given.colours)};
  for (const auto& path : list_instances(given.paths)) {
    const std::string text = read_file(path);
    Instance instance = parse_instance(text, path.string(), options);
    require(!instance.seeks_fewest_colours,
            fmt::format("to train on {}, give --colors or --problem maxcut", path.string()));
    digest = combine_all(digest, text);
    problems.push_back(std::move(instance.problem));
  }
  subject += fmt::format("({} files, digest {:016x})", problems.size(), digest);
  return given_set(std::move(problems), validation_count);
}

std::string options_text(const PolicyShape& shape, const PolicyTraining& training) {
  const EpisodeOptions& episode = training.episode;
  std::string text = fmt::format(" --kind {}", shape.kind());
  if (shape.is_network)
    text += fmt::format(" --width {} --aggregation {}", shape.width, learning::name_of(shape.aggregation));
  if (shape.moves_one_variable) text += " --one-variable";
  if (episode.baseline == Baseline::critic) text += fmt::format(" --lambda {}", episode.lambda);
  return text +
         fmt::format(
             " --steps {} --instances {} --rollouts {} --warm-up {} --reward {} --baseline {} --discount {} "
             "--entropy {} --local-credit {} --temperature {} --pressure {} --pressure-decay {} "
             "--validation-steps {}",
             episode.steps, training.instances, training.rollouts, training.warm_up,
             name_in(kRewards, episode.reward), name_in(kBaselines, episode.baseline), episode.discount,
             episode.entropy, episode.local_credit, episode.temperature, episode.pressure,
             episode.pressure_decay, training.validation_steps);
}

// A model may be trained on in place. It then differs when the run resumes, so it gets no digest.
std::string first_model_text(const Arguments& given) {
  if (given.from.empty()) return "";
  const std::filesystem::path file = find_csp_model(given.from);
  check_outputs({given.shared.curve}, {file});
  std::string text = " --from " + std::filesystem::path(given.from).filename().string();
  if (std::error_code missing; equivalent(file, given.shared.common.output, missing)) return text;
  return fmt::format("{} (digest {:016x})", text, combine_all(0, read_file(file)));
}

ExitCode run_train(const Arguments& given) {
  require(given.paths.empty() != given.distribution.empty(),
          "give either files or folders to learn from, or --distribution");
  size_t validation_count = given.preset == "paper" ? 200 : kValidationCount;
  take(given.validation_count, validation_count);
  std::string source;
  const TrainingSet set =
      (given.paths.empty() ? set_from_distribution : set_from_files)(given, validation_count, source);
  const std::string_view family = given.paths.empty() ? std::string_view(given.distribution)
                                                      : nearest_distribution(*set.validation.front());
  const PolicyTraining training = training_of(given, family);
  const std::unique_ptr<Policy> policy = first_policy(given, family);
  require(policy->shape().is_network || training.device == "cpu", "--device cuda is for --kind gnn");
  const std::string first_model = first_model_text(given);
  std::vector<std::string> inputs;
  if (!given.paths.empty()) std::ranges::copy(list_instances(given.paths), std::back_inserter(inputs));
  given.shared.run(inputs, [&](learning::Regimen regimen, const ModuleTraining::Save& save) {
    regimen.subject = fmt::format("{} --preset {}{} --validation-instances {} --rate {} --seed {}{}", source,
                                  given.preset, options_text(policy->shape(), training), validation_count,
                                  regimen.rate, regimen.seed, first_model);
    train_policy(*policy, set, training, regimen, [&](const learning::CurvePoint& point) {
      save(policy_to_text(*policy, regimen.subject, point));
    });
  });
}

void declare_problems(Command& command, Arguments& given) {
  command.texts("[FILE_OR_FOLDER]", given.paths,
                "Problems to learn from. Every fifth is held out for validation");
  command.choice("--problem", given.goal, {"sat", "maxsat", "maxcut", "color"}, "What the files ask for");
  command.integer("--colors", given.colours, 1, UINT32_MAX, "The number of colours, for graphs to colour");
  command.choice("--distribution", given.distribution, distribution_names(),
                 "Learn from generated problems instead");
  command.integer("--variables", given.variables, kMinGeneratedVariables, kMaxGeneratedVariables,
                  "Their size (default: the paper's)");
  command.integer("--first-variables", given.first_variables, kMinGeneratedVariables, kMaxGeneratedVariables,
                  "Start at this size, and reach --variables halfway");
  command.integer("--validation-variables", given.validation_variables, kMinGeneratedVariables,
                  kMaxGeneratedVariables, "Default: twice --variables");
}

void declare_policy(Command& command, Arguments& given) {
  command.choice("--preset", given.preset, {"default", "paper"},
                 "The source of the defaults below. The paper's also needs --rate 5e-6");
  command.choice("--kind", given.kind, {"gnn", "wl"},
                 "A recurrent network (default), or a linear policy over WL colours");
  command.integer("--width", given.width, 1, kMaxPolicyWidth,
                  fmt::format("Of the network (default: {})", PolicyShape{}.width));
  command.choice("--aggregation", given.aggregation, {"sum", "mean", "max"}, "Of the network (default: sum)");
  command.flag("--one-variable", given.moves_one_variable, "Move one variable a step, not all");
  command.text("--from", given.from, "Start from this model, not from random weights");
}

void declare_learning(Command& command, Arguments& given) {
  const PolicyTraining usual = usual_training(distribution_named("3sat"));
  const auto with = [](const char* help, auto value) { return fmt::format("{} (default: {})", help, value); };
  command.integer("--steps", given.steps, 1, kMaxCount, with("Steps of an episode", usual.episode.steps));
  command.integer("--instances", given.instances, 1, kMaxCount,
                  with("Problems for each thread and update", usual.instances));
  command.integer("--rollouts", given.rollouts, 1, kMaxCount,
                  with("Episodes on each, from the same start", usual.rollouts));
  command.integer("--warm-up", given.warm_up, 0, kMaxCount,
                  with("Most steps of search before an episode", usual.warm_up));
  command.choice("--reward", given.reward, {"improvement", "geometric", "quality"},
                 "Default: " + name_in(kRewards, usual.episode.reward));
  command.choice(
      "--baseline", given.baseline, {"none", "others", "critic"},
      with("`others` is the mean of the other rollouts", name_in(kBaselines, usual.episode.baseline)));
  command.real("--discount", given.discount, 0, 1, with("Of later rewards", usual.episode.discount));
  command.real("--lambda", given.lambda, 0, 1, with("Of TD(lambda), with the critic", usual.episode.lambda));
  command.real("--entropy", given.entropy, 0, 1000,
               with("The reward for a nat of surprise, in constraints", usual.episode.entropy));
  command.real(
      "--local-credit", given.local_credit, 0, 1000,
      with("The weight of each variable's own effect on its constraints", usual.episode.local_credit));
  command.real("--temperature", given.temperature, 0, 1000,
               "What local credit pays for a nat of entropy (default: by the kind of problem)");
  command.real("--pressure", given.pressure, 0, 1000,
               "What a constraint's weight in local credit gains for each step that violates it (likewise)");
  command.real("--pressure-decay", given.pressure_decay, 0, 1,
               "The share of that gain which is left a step later (likewise)");
  command.integer("--validation-instances", given.validation_count, 1, kMaxCount,
                  with("Problems to validate on", kValidationCount));
  command.integer("--validation-steps", given.validation_steps, 1, kMaxCount,
                  with("Steps on each", usual.validation_steps));
}

}  // namespace

void declare_csp_train(CLI::App& group) {
  const auto given = std::make_shared<Arguments>();
  Command command(group, "train", "Learn a search policy by reinforcement learning.",
                  "gander csp train --distribution 3sat --time-limit 120 --output sat.model");
  declare_problems(command, *given);
  declare_policy(command, *given);
  declare_learning(command, *given);
  given->shared.declare(command);
  command.run([given] { return run_train(*given); });
}

}  // namespace gander::cli
