#include <fmt/core.h>

#include <cmath>
#include <memory>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/ramsey_commands.hpp"
#include "cli/training_options.hpp"
#include "learning/ramsey/training.hpp"
#include "learning/ramsey/tuning.hpp"
#include "planner/api/shipped_models.hpp"

namespace gander::cli {
namespace {

// Settings that are not given stay empty, negative or NaN, and then come from the preset.
struct TrainOptions {
  RamseyBoardOptions board;
  TrainingOptions training;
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

void check_at_most(std::string_view option, int64_t value, int64_t most) {
  if (value > most)
    throw Error(ExitCode::bad_usage, fmt::format("{} is at most {}, not {}", option, most, value));
}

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
  check_at_most("--width", settings.width, Settings::kMaxWidth);
  check_at_most("--layers", settings.layers, Settings::kMaxLayers);
  check_at_most("--batch", settings.batch, 1024);
  check_at_most("--replay", settings.replay, 1'000'000);
  check_at_most("--search", options.trials, 1000);
  return settings;
}

ExitCode run_train(TrainOptions options) {
  const ramsey::Settings settings = settings_of(options);
  TrainingOptions& training = options.training;
  const bool plays_fast = settings.is_table() || settings.rules.vertices <= 8;
  training.regimen.updates = settings.is_table() || settings.follows_paper ? 30'000 : 5'000;
  training.regimen.seconds = settings.follows_paper ? 6 * 3600 : 600;
  training.regimen.validate_every = settings.is_table() ? 3000 : plays_fast ? 500 : 250;
  return training.run([&](learning::Regimen regimen) {
    ramsey::TrainingJob job{settings, std::move(regimen), training.device, training.output};
    if (options.trials > 0) {
      job = ramsey::tune(job, options.trials, [&](const ramsey::TrainingJob& trial, double error) {
        if (shows_progress(training.progress))
          fmt::print(stderr, "tried {}: validation error {:.4g}\n", describe_hyperparameters(trial), error);
      });
      if (!training.json) print_text(fmt::format("The search chose {}\n", describe_hyperparameters(job)));
    }
    ramsey::train(job);
  });
}

}  // namespace

void RamseyBoardOptions::declare_board(Command& command) {
  command.integer("--vertices", vertices, 2, "The size of the board, up to 32 (default: 6)");
  command.integer("--clique", clique, 2, "The size of a winning clique (default: 3)");
}

void RamseyGameOptions::declare(Command& command) {
  declare_board(command);
  command.text("--model", model, "A model file for --agent, in place of the shipped one");
  command.integer("--depth", search.depth, 0, fmt::format("Of minimax (default: {})", search.depth));
  command.integer("--simulations", search.simulations, 1,
                  fmt::format("Of mcts, for each move (default: {})", search.simulations));
  command.positive("--move-limit", search.milliseconds,
                   fmt::format("About the most milliseconds for a move of minimax or mcts (default: {})",
                               search.milliseconds));
  command.integer("--seed", seed, 0, "For the random numbers (default: 0)");
  command.flag("--json", json, "Print the result as one JSON object");
}

ramsey::Contestant RamseyGameOptions::opponent(const std::string& name) const {
  return ramsey::find_contestant(name, rules(), search, module_model_folder("ramsey"));
}

ramsey::Contestant RamseyGameOptions::agent(const std::string& name) const {
  if (model.empty()) return opponent(name.empty() ? "best" : name);
  ramsey::Contestant found = ramsey::read_contestant(model, rules());
  if (!name.empty() && name != found.kind)
    throw Error(ExitCode::bad_usage,
                fmt::format("{} is a model for {}, not for {}", model, found.kind, name));
  return found;
}

std::string ramsey_agent_help(const std::string& role) {
  return fmt::format("{}: {} or a model file", role, ramsey::agent_names());
}

void declare_ramsey_train(CLI::App& group) {
  const auto options = std::make_shared<TrainOptions>();
  ramsey::Settings& given = options->given;
  Command command(group, "train",
                  "Train a Q-learning agent by self-play. An update is one game on each thread.",
                  "gander ramsey train --agent gcn --vertices 18 --clique 4 --output my.model");
  command.choice("--agent", given.kind, ramsey::learned_kinds(), "What to train");
  options->board.declare_board(command);
  command.choice("--preset", options->preset, {"default", "paper"}, "Where the settings not given come from");
  command.integer("--search", options->trials, 1,
                  "Spend half the budget on so many trials of hyperparameters");
  command.choice("--keys", given.keys, {"wl", "plain"}, "How tql keys its table (default: wl)");
  command.choice("--features", given.features, {"cliques", "edges"},
                 "What a graph network is given (default: cliques)");
  command.integer("--width", given.width, 1, "Of the hidden layers (default: 16, and 128 for dqn)");
  command.integer("--layers", given.layers, 0, "Of message passing (default: 2)");
  command.real("--discount", given.discount, 0, 1, "Of later rewards (default: 0.9)");
  command.real("--alpha", given.alpha, 0, 1, "The learning rate of tql (default: 0.8)");
  command.real("--epsilon", given.epsilon, 0, 1, "The highest share of random moves (default: 1)");
  command.real("--epsilon-decay", given.epsilon_decay, 0, 1, "Its factor for each move (default: 1)");
  command.integer("--batch", given.batch, 1, "Remembered moves in each thread's update (default: 32)");
  command.integer("--replay", given.replay, 1, "Moves that each thread remembers (default: 20000)");
  command.integer("--target-every", given.target_every, 1,
                  "Updates between copies to the target network (default: 50)");
  options->training.regimen.rate = 3e-3;
  options->training.declare(command);
  command.run([options] { return run_train(*options); });
}

void declare_ramsey(CLI::App& program) {
  CLI::App& group = declare_group(program, "ramsey", "Train, compare and play agents for Ramsey games.");
  declare_ramsey_eval(group);
  declare_ramsey_train(group);
  declare_ramsey_play(group);
  declare_ramsey_check(group);
  declare_ramsey_solve(group);
}

}  // namespace gander::cli
