#include <fmt/core.h>

#include <cmath>
#include <memory>

#include "cli/module_training.hpp"
#include "cli/output.hpp"
#include "cli/ramsey.hpp"
#include "learning/ramsey/training.hpp"
#include "learning/ramsey/tuning.hpp"

namespace gander::cli {
namespace {

// Settings that are not given stay empty, negative or NaN, and then come from the preset.
struct TrainOptions {
  RamseyBoardOptions board;
  ModuleTraining training;
  std::string preset = "default";
  int64_t trials = 0;
  ramsey::Settings given{.keys = "",
                         .features = "",
                         .width = -1,
                         .layers = -1,
                         .discount = NAN,
                         .alpha = NAN,
                         .epsilon = NAN,
                         .epsilon_decay = NAN,
                         .batch = -1,
                         .replay = -1,
                         .target_every = -1};
};

ramsey::Settings settings_of(const TrainOptions& options) {
  using ramsey::Settings;
  const Settings& given = options.given;
  Settings settings = options.preset == "paper" ? Settings::of_paper() : Settings();
  settings.kind = given.kind;
  settings.rules = options.board.rules();
  if (given.kind == "dqn") settings.width = 128;
  for (const auto text : {&Settings::keys, &Settings::features}) {
    if (!(given.*text).empty()) settings.*text = given.*text;
  }
  for (const auto count :
       {&Settings::width, &Settings::layers, &Settings::batch, &Settings::replay, &Settings::target_every}) {
    if (given.*count >= 0) settings.*count = given.*count;
  }
  for (const auto share :
       {&Settings::discount, &Settings::alpha, &Settings::epsilon, &Settings::epsilon_decay}) {
    if (!std::isnan(given.*share)) settings.*share = given.*share;
  }
  return settings;
}

ExitCode run_train(TrainOptions options) {
  const ramsey::Settings settings = settings_of(options);
  ModuleTraining& training = options.training;
  const bool plays_fast = settings.is_table() || settings.rules.vertices <= 8;
  training.regimen.updates = settings.is_table() || settings.follows_paper ? 30'000 : 5'000;
  training.regimen.seconds = settings.follows_paper ? 6 * 3600 : 600;
  training.regimen.validate_every = settings.is_table() ? 3000 : plays_fast ? 500 : 250;
  training.run({}, [&](learning::Regimen regimen, const ModuleTraining::Save& save) {
    ramsey::TrainingJob job{settings, std::move(regimen), training.common.device, save};
    if (options.trials > 0) {
      job = ramsey::tune(job, options.trials, [&](const ramsey::TrainingJob& trial, double error) {
        print_progress(training.common.progress, fmt::format("tried {}: validation error {:.4g}",
                                                             describe_hyperparameters(trial), error));
      });
      if (!training.common.json)
        print_text(fmt::format("The search chose {}\n", describe_hyperparameters(job)));
    }
    ramsey::train(job);
  });
}

}  // namespace

void declare_ramsey_train(CLI::App& group) {
  const auto options = std::make_shared<TrainOptions>();
  ramsey::Settings& given = options->given;
  Command command(group, "train",
                  "Train a Q-learning agent by self-play. An update is one game on each thread.",
                  "gander ramsey train --agent gcn --vertices 18 --clique 4 --output my.model");
  command.choice("--agent", given.kind, ramsey::learned_kinds(), "What to train");
  options->board.declare_board(command);
  command.choice("--preset", options->preset, {"default", "paper"}, "Where the settings not given come from");
  command.integer("--search", options->trials, 1, 1000,
                  "Spend half the budget on so many trials of hyperparameters");
  command.choice("--keys", given.keys, {"wl", "plain"}, "How tql keys its table (default: wl)");
  command.choice("--features", given.features, {"cliques", "edges"},
                 "What a graph network is given (default: cliques)");
  command.integer("--width", given.width, 1, ramsey::Settings::kMaxWidth,
                  "Of the hidden layers (default: 16, and 128 for dqn)");
  command.integer("--layers", given.layers, 0, ramsey::Settings::kMaxLayers,
                  "Of message passing (default: 2)");
  command.real("--discount", given.discount, 0, 1, "Of later rewards (default: 0.9)");
  command.real("--alpha", given.alpha, 0, 1, "The learning rate of tql (default: 0.8)");
  command.real("--epsilon", given.epsilon, 0, 1, "The highest share of random moves (default: 1)");
  command.real("--epsilon-decay", given.epsilon_decay, 0, 1, "Its factor for each move (default: 1)");
  command.integer("--batch", given.batch, 1, 1024, "Remembered moves in each thread's update (default: 32)");
  command.integer("--replay", given.replay, 1, 1'000'000,
                  "Moves that each thread remembers (default: 20000)");
  command.integer("--target-every", given.target_every, 1,
                  "Updates between copies to the target network (default: 50)");
  options->training.regimen.rate = 3e-3;
  options->training.declare(command);
  command.run([options] { return run_train(*options); });
}

}  // namespace gander::cli
