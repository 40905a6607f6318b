#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdio>
#include <memory>

#include "cli/output.hpp"
#include "cli/ramsey.hpp"
#include "learning/ramsey/dialogue.hpp"
#include "learning/ramsey/exact.hpp"
#include "learning/ramsey/proof.hpp"

// The commands that follow single games: play, check and solve.
namespace gander::cli {
namespace {

using Json = nlohmann::ordered_json;
using ramsey::Moves;
using ramsey::Player;

struct Options {
  RamseyGameOptions game;
  std::string agent;
  std::string seat = "first";
  std::string goal = "win";
  double seconds = 60;

  Player player() const { return seat == "first" ? ramsey::first : ramsey::second; }
};

std::vector<std::string> names_of(const Moves& moves) {
  std::vector<std::string> names(moves.size());
  std::ranges::transform(moves, names.begin(), ramsey::move_name);
  return names;
}

std::string as_line(const Moves& moves) {
  std::string line;
  for (const std::string& name : names_of(moves)) line += (line.empty() ? "" : " ") + name;
  return line;
}

Json as_json(std::optional<Player> winner) {
  return winner ? Json(seat_name(*winner)) : Json();
}

// A line that is longer than any move is cut short.
std::optional<std::string> read_line() {
  constexpr size_t kMaxLength = 200;
  std::string line;
  for (int next = std::getchar(); next != '\n'; next = std::getchar()) {
    if (next == EOF) return line.empty() ? std::nullopt : std::optional(line);
    if (line.size() < kMaxLength) line += static_cast<char>(next);
  }
  return line;
}

ExitCode run_play(const Options& options) {
  const ramsey::Contestant agent = options.game.agent(options.agent);
  const auto say = [&](std::string_view text) { options.game.json ? print_aside(text) : print_text(text); };
  Random random(options.game.seed);
  const auto [board, moves] = ramsey::play_person(options.game.rules(), *agent.make(options.game.rules()),
                                                  agent.name, options.player(), {read_line, say}, random);
  if (options.game.json) {
    print_json({{"status", board.is_over() ? "done" : "abandoned"},
                {"winner", as_json(board.winner())},
                {"moves", names_of(moves)}});
  }
  return ExitCode::done;
}

ExitCode run_check(const Options& options) {
  const ramsey::Rules rules = options.game.rules();
  const ramsey::Contestant agent = options.game.agent(options.agent);
  StopSignal stop;
  stop.stop_after(options.seconds);
  const bool accepts_draw = options.goal == "draw";
  const ramsey::Proof proof =
      check_all_games(rules, *agent.make(rules), options.player(), accepts_draw, options.game.seed, stop);
  if (!proof.is_complete) {
    throw Error(
        stop.raised() ? ExitCode::out_of_time : ExitCode::gave_up,
        fmt::format("{} has too many games to check. None of the first {} positions refutes the agent",
                    rules.name(), proof.positions));
  }
  const std::string who = fmt::format("As {} player on {}, {}", options.seat, rules.name(), agent.name);
  if (proof.failure) {
    options.game.json
        ? print_json({{"status", "refuted"}, {"holds", false}, {"counterexample", names_of(*proof.failure)}})
        : print_text(fmt::format("{} {} this game: {}\n", who, accepts_draw ? "loses" : "does not win",
                                 as_line(*proof.failure)));
    return ExitCode::invalid_answer;
  }
  options.game.json
      ? print_json({{"status", "proved"},
                    {"holds", true},
                    {"games", proof.games},
                    {"positions", proof.positions},
                    {"longest_game", proof.longest_game}})
      : print_text(fmt::format("{} {} all {:.15g} possible games, within {} moves ({} positions).\n", who,
                               accepts_draw ? "wins or draws" : "wins", proof.games, proof.longest_game,
                               proof.positions));
  return ExitCode::done;
}

ExitCode run_solve(const Options& options) {
  const ramsey::Rules rules = options.game.rules();
  ramsey::ExactSolver solver(rules);
  ramsey::Board board(rules);
  const auto [winner, last_move] = solver.solve(board);
  const uint32_t winning_move = (last_move + 1) / 2;
  Random random(0);
  Moves game;
  while (!board.is_over()) board.play(game.emplace_back(solver.best_moves(board, random).front()));
  if (options.game.json) {
    print_json({{"status", "solved"},
                {"winner", as_json(winner)},
                {"winning_move", winner ? Json(winning_move) : Json()},
                {"game", names_of(game)}});
  } else {
    const std::string value =
        winner ? fmt::format("the {} player wins with their move {}", seat_name(*winner), winning_move)
               : "a draw";
    print_text(fmt::format("{}: {}.\nA perfect game: {}\n", rules.name(), value, as_line(game)));
  }
  return ExitCode::done;
}

}  // namespace

void declare_ramsey_play(CLI::App& group) {
  const auto options = std::make_shared<Options>();
  Command command(group, "play", "Play against an agent in the terminal.",
                  "gander ramsey play --vertices 6 --clique 3 --agent gcn --seat second");
  command.text("--agent,--opponent", options->agent, ramsey_agent_help("Whom you play") + " (default: best)");
  command.choice("--seat", options->seat, {"first", "second"}, "Your seat");
  options->game.declare(command);
  command.run([options] { return run_play(*options); });
}

void declare_ramsey_check(CLI::App& group) {
  const auto options = std::make_shared<Options>();
  Command command(group, "check",
                  "Try an agent against every sequence of replies. Exits 1 if one refutes it.",
                  "gander ramsey check --vertices 6 --clique 3 --agent gcn");
  command.text("--agent", options->agent, ramsey_agent_help("Whom to check") + " (default: best)");
  command.choice("--seat", options->seat, {"first", "second"}, "The agent's seat");
  command.choice("--goal", options->goal, {"win", "draw"}, "The least that it must reach in every game");
  command.positive("--time-limit", options->seconds, "Seconds after which to give up (default: 60)");
  options->game.declare(command);
  command.run([options] { return run_check(*options); });
}

void declare_ramsey_solve(CLI::App& group) {
  const auto options = std::make_shared<Options>();
  Command command(group, "solve", "Find who wins a small board with perfect play.",
                  "gander ramsey solve --vertices 5 --clique 3");
  options->game.declare_board(command);
  command.json(options->game.json);
  command.run([options] { return run_solve(*options); });
}

}  // namespace gander::cli
