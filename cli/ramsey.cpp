#include "cli/ramsey.hpp"

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "planner/api/shipped_models.hpp"

namespace gander::cli {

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
  command.seed(seed);
  command.json(json);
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

void declare_ramsey(CLI::App& program) {
  CLI::App& group = declare_group(program, "ramsey", "Train, compare and play agents for Ramsey games.");
  declare_ramsey_eval(group);
  declare_ramsey_train(group);
  declare_ramsey_play(group);
  declare_ramsey_check(group);
  declare_ramsey_solve(group);
}

}  // namespace gander::cli
