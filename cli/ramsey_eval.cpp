#include <memory>

#include "base/parallel.hpp"
#include "cli/output.hpp"
#include "cli/ramsey.hpp"
#include "cli/ramsey_tournament.hpp"

namespace gander::cli {
namespace {

using ramsey::Contestant;
using ramsey::Player;
using ramsey::Records;

struct EvalOptions {
  RamseyGameOptions game;
  ramsey::MatchOptions match;
  std::vector<std::string> agents;
  std::string opponent;
  bool round_robin = false;
  bool progress = false;
};

void choose_agents(const EvalOptions& options, RamseyTournament& results) {
  const auto refuse = [](const char* message) { return Error(ExitCode::bad_usage, message); };
  if (options.agents.size() > 1 && !options.game.model.empty())
    throw refuse("--model is for a single agent. Give each file as an --agent of its own");
  if (options.round_robin && options.agents.size() < 2)
    throw refuse("--round-robin needs --agent at least twice");
  if (options.round_robin && !options.opponent.empty())
    throw refuse("in a round robin the agents play one another, so there is no --opponent");
  for (const std::string& name : options.agents) results.agents.push_back(options.game.agent(name));
  if (options.agents.empty()) results.agents.push_back(options.game.agent(""));
  results.opponent = options.game.opponent(options.opponent.empty() ? "random" : options.opponent);
}

void play_matches(const EvalOptions& options, RamseyTournament& results) {
  ramsey::MatchOptions match = options.match;
  results.totals.resize(results.agents.size());
  const auto add = [&](size_t agent, const Records& records) {
    for (const Player seat : kSeats) results.totals[agent][seat] += records[seat];
  };
  const auto play = [&](size_t agent, const Contestant& opponent) {
    const Contestant& ours = results.agents[agent];
    print_progress(options.progress, ours.name + " plays " + opponent.name);
    // The tests of significance need each match to have random numbers of its own.
    match.seed = static_cast<int64_t>(combine(options.game.seed, results.matches.size()));
    ramsey::MatchResult result = play_match(options.game.rules(), ours.make, opponent.make, match);
    results.matches.push_back({ours, opponent, result.agent});
    add(agent, result.agent);
    return result.opponent;
  };
  for (size_t agent = 0; agent < results.agents.size(); ++agent) {
    if (!options.round_robin) play(agent, results.opponent);
    for (size_t rival = agent + 1; options.round_robin && rival < results.agents.size(); ++rival)
      add(rival, play(agent, results.agents[rival]));
  }
}

ExitCode run_eval(const EvalOptions& options) {
  RamseyTournament results{options.game.rules(), options.match.games, options.round_robin};
  choose_agents(options, results);
  play_matches(options, results);
  print_tournament(results, options.game.json);
  return ExitCode::done;
}

}  // namespace

void declare_ramsey_eval(CLI::App& group) {
  const auto options = std::make_shared<EvalOptions>();
  options->match.threads = static_cast<int64_t>(available_cores());
  Command command(group, "eval", "Play a match or a round robin, and say how sure the result is.",
                  "gander ramsey eval --vertices 18 --clique 4 --agent gcn --opponent random --games 1000");
  command.texts("--agent", options->agents,
                ramsey_agent_help("Who plays") + ". Repeat it to compare (default: best)");
  command.text("--opponent", options->opponent, "Whom each agent plays (default: random)");
  command.flag("--round-robin", options->round_robin, "Let the agents play one another");
  command.integer("--games", options->match.games, 1, "In each seat of each match (default: 1000)");
  command.integer("--trials", options->match.trials, 2, 10'000,
                  "Samples to deal the games into, for the tests (default: 5)");
  command.integer("--opening", options->match.opening, 0, "Random moves that start each game (default: 0)");
  command.threads(options->match.threads, "They do not change the result (default: all cores)");
  options->game.declare(command);
  command.progress(options->progress);
  command.run([options] { return run_eval(*options); });
}

}  // namespace gander::cli
