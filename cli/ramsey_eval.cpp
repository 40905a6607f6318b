#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <memory>

#include "base/parallel.hpp"
#include "cli/output.hpp"
#include "cli/ramsey_commands.hpp"
#include "learning/ramsey/match.hpp"
#include "learning/ramsey/statistics.hpp"

namespace gander::cli {
namespace {

using Json = nlohmann::ordered_json;
using ramsey::Contestant;
using ramsey::Player;
using ramsey::Record;
using ramsey::Records;
using ramsey::Tally;

constexpr std::array kSeats{ramsey::first, ramsey::second};

struct EvalOptions {
  RamseyGameOptions game;
  ramsey::MatchOptions match;
  std::vector<std::string> agents;
  std::string opponent;
  bool round_robin = false;
  bool progress = false;
};

struct Match {
  const Contestant& agent;
  const Contestant& opponent;
  Records records;
};

struct Results {
  std::vector<Contestant> agents;
  Contestant opponent;
  std::vector<Match> matches;
  std::vector<Records> totals;  // For each agent.

  ramsey::Samples win_rates(Player seat) const {
    ramsey::Samples samples;
    for (const Records& records : totals) {
      samples.emplace_back();
      for (const Tally& trial : records[seat].trials) samples.back().push_back(trial.win_rate());
    }
    return samples;
  }
};

double milliseconds_per_move(const Record& record) {
  return 1000 * record.seconds / static_cast<double>(std::max<uint64_t>(record.moves, 1));
}

double moves_per_game(const Record& record) {
  return static_cast<double>(record.moves) / static_cast<double>(record.total().games());
}

void choose_agents(const EvalOptions& options, Results& results) {
  const auto refuse = [](const char* message) { return Error(ExitCode::bad_usage, message); };
  if (options.agents.size() > 1 && !options.game.model.empty())
    throw refuse("--model is for a single agent. Give each file as an --agent of its own");
  if (options.round_robin && options.agents.size() < 2)
    throw refuse("--round-robin needs --agent at least twice");
  if (options.round_robin && !options.opponent.empty())
    throw refuse("in a round robin the agents play one another, so there is no --opponent");
  if (options.match.trials > 10'000) throw refuse("--trials is at most 10000");
  for (const std::string& name : options.agents) results.agents.push_back(options.game.agent(name));
  if (options.agents.empty()) results.agents.push_back(options.game.agent(""));
  results.opponent = options.game.opponent(options.opponent.empty() ? "random" : options.opponent);
}

void play_matches(const EvalOptions& options, Results& results) {
  ramsey::MatchOptions match = options.match;
  match.threads = std::min<int64_t>(match.threads, 1024);
  results.totals.resize(results.agents.size());
  const auto add = [&](size_t agent, const Records& records) {
    for (const Player seat : kSeats) results.totals[agent][seat] += records[seat];
  };
  const auto play = [&](size_t agent, const Contestant& opponent) {
    const Contestant& ours = results.agents[agent];
    if (shows_progress(options.progress)) fmt::print(stderr, "{} plays {}\n", ours.name, opponent.name);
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

void add_seats(Json& object, const Records& records) {
  for (const Player seat : kSeats) {
    const Tally tally = records[seat].total();
    const auto [low, high] = ramsey::confidence_interval(tally.wins, tally.games());
    object[seat_name(seat)] = {{"wins", tally.wins},
                               {"draws", tally.draws},
                               {"losses", tally.losses},
                               {"win_rate", tally.win_rate()},
                               {"interval", {low, high}},
                               {"moves_per_game", moves_per_game(records[seat])},
                               {"milliseconds_per_move", milliseconds_per_move(records[seat])}};
  }
}

Json tests_as_json(const Results& results, Player seat) {
  const ramsey::Samples samples = results.win_rates(seat);
  const ramsey::Anova anova = ramsey::analyse_variance(samples);
  Json tests{
      {"anova", {{"f", anova.f}, {"degrees_of_freedom", {anova.between, anova.within}}, {"p", anova.p}}}};
  for (const ramsey::Comparison& pair : ramsey::compare_pairs(samples)) {
    tests["pairs"].push_back({{"higher", results.agents[pair.higher].name},
                              {"lower", results.agents[pair.lower].name},
                              {"t", pair.t},
                              {"p", pair.p},
                              {"one_sided_p", pair.one_sided_p},
                              {"significant", pair.is_significant()}});
  }
  return tests;
}

// The first agent's results are at the top, as they are all that a single match has.
Json as_json(const EvalOptions& options, const Results& results) {
  const auto standing = [&](Json& object, size_t agent) {
    object["agent"] = results.agents[agent].name;
    object["kind"] = results.agents[agent].kind;
    add_seats(object, results.totals[agent]);
  };
  Json object{{"status", "done"},
              {"vertices", options.game.vertices},
              {"clique", options.game.clique},
              {"games", options.match.games}};
  if (!options.round_robin) object["opponent"] = results.opponent.name;
  standing(object, 0);
  if (results.agents.size() == 1) return object;
  for (size_t agent = 0; agent < results.agents.size(); ++agent) standing(object["standings"][agent], agent);
  for (const Match& match : results.matches) {
    add_seats(
        object["matches"].emplace_back(Json{{"agent", match.agent.name}, {"opponent", match.opponent.name}}),
        match.records);
  }
  for (const Player seat : kSeats) object["tests"][seat_name(seat)] = tests_as_json(results, seat);
  return object;
}

std::string as_table(const std::vector<std::pair<std::string, Records>>& rows) {
  size_t width = 0;
  for (const auto& [label, records] : rows) width = std::max(width, label.size());
  std::string text = fmt::format(
      "{:{}}  seat      wins   draws  losses  win rate    95% interval  moves  ms/move\n", "", width);
  for (const auto& [label, records] : rows) {
    for (const Player seat : kSeats) {
      const Tally tally = records[seat].total();
      const auto [low, high] = ramsey::confidence_interval(tally.wins, tally.games());
      text += fmt::format("{:{}}  {:6} {:7} {:7} {:7} {:8.1f}% {:5.1f} to {:5.1f}% {:6.1f} {:8.3f}\n",
                          seat == ramsey::first ? label : "", width, seat_name(seat), tally.wins, tally.draws,
                          tally.losses, 100 * tally.win_rate(), 100 * low, 100 * high,
                          moves_per_game(records[seat]), milliseconds_per_move(records[seat]));
    }
  }
  return text;
}

std::string tests_as_text(const Results& results, Player seat) {
  const ramsey::Samples samples = results.win_rates(seat);
  const ramsey::Anova anova = ramsey::analyse_variance(samples);
  std::string text = fmt::format(
      "\nWin rates as {} player, over {} trials. ANOVA: {}\n", seat_name(seat), samples.front().size(),
      std::isnan(anova.p)
          ? "no test, as the trials do not vary"
          : fmt::format("F({}, {}) = {:.4g}, p = {:.2g}", anova.between, anova.within, anova.f, anova.p));
  for (const ramsey::Comparison& pair : ramsey::compare_pairs(samples)) {
    text += fmt::format("  {} {} {}: t = {:.3g}, corrected p = {:.2g}\n", results.agents[pair.higher].name,
                        pair.is_significant() ? "is better than" : "and", results.agents[pair.lower].name,
                        pair.t, pair.p);
  }
  return text;
}

std::string as_text(const EvalOptions& options, const Results& results) {
  const auto label = [](const Contestant& agent) {
    return agent.name == agent.kind ? agent.name : fmt::format("{} ({})", agent.name, agent.kind);
  };
  std::vector<std::pair<std::string, Records>> rows;
  rows.reserve(results.matches.size());
  for (const Match& match : results.matches)
    rows.emplace_back(label(match.agent) + " against " + label(match.opponent), match.records);
  std::string text = fmt::format("{}, {} games a seat\n{}", options.game.rules().name(), options.match.games,
                                 as_table(rows));
  if (options.round_robin) {
    rows.clear();
    for (size_t agent = 0; agent < results.agents.size(); ++agent)
      rows.emplace_back(label(results.agents[agent]), results.totals[agent]);
    text += "\nAgainst all the others\n" + as_table(rows);
  }
  if (results.agents.size() == 1) return text;
  return text + tests_as_text(results, ramsey::first) + tests_as_text(results, ramsey::second);
}

ExitCode run_eval(const EvalOptions& options) {
  Results results;
  choose_agents(options, results);
  play_matches(options, results);
  options.game.json ? print_json(as_json(options, results)) : print_text(as_text(options, results));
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
  command.integer("--trials", options->match.trials, 2,
                  "Samples to deal the games into, for the tests (default: 5)");
  command.integer("--opening", options->match.opening, 0, "Random moves that start each game (default: 0)");
  command.integer("--threads", options->match.threads, 1,
                  "They do not change the result (default: all cores)");
  options->game.declare(command);
  command.flag("--progress", options->progress, "Show progress even if standard error is no terminal");
  command.run([options] { return run_eval(*options); });
}

}  // namespace gander::cli
