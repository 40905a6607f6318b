#pragma once

#include <cstdint>
#include <string>

#include "cli/command.hpp"
#include "learning/ramsey/roster.hpp"

// What the subcommands of `gander ramsey` share.
namespace gander::cli {

struct RamseyBoardOptions {
  int64_t vertices = 6;
  int64_t clique = 3;

  void declare_board(Command& command);
  ramsey::Rules rules() const { return ramsey::Rules::checked(vertices, clique); }
};

// For the commands in which agents play.
struct RamseyGameOptions : RamseyBoardOptions {
  ramsey::SearchOptions search;
  std::string model;
  int64_t seed = 0;
  bool json = false;

  void declare(Command& command);
  ramsey::Contestant opponent(const std::string& name) const;
  // `--model` takes the place of the shipped model. An empty name stands for that model, or else for `best`.
  ramsey::Contestant agent(const std::string& name) const;
};

std::string ramsey_agent_help(const std::string& role);

void declare_ramsey_train(CLI::App& group);
void declare_ramsey_eval(CLI::App& group);
void declare_ramsey_check(CLI::App& group);
void declare_ramsey_solve(CLI::App& group);
void declare_ramsey_play(CLI::App& group);

}  // namespace gander::cli
