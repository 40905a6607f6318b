#include "cli/ramsey_tournament.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "cli/output.hpp"
#include "learning/ramsey/statistics.hpp"

namespace gander::cli {
namespace {

using Json = nlohmann::ordered_json;
using ramsey::Contestant;
using ramsey::Player;
using ramsey::Record;
using ramsey::Records;
using ramsey::Tally;

ramsey::Samples win_rates(const RamseyTournament& results, Player seat) {
  ramsey::Samples samples;
  for (const Records& records : results.totals) {
    samples.emplace_back();
    for (const Tally& trial : records[seat].trials) samples.back().push_back(trial.win_rate());
  }
  return samples;
}

double milliseconds_per_move(const Record& record) {
  return 1000 * record.seconds / static_cast<double>(std::max<uint64_t>(record.moves, 1));
}

double moves_per_game(const Record& record) {
  return static_cast<double>(record.moves) / static_cast<double>(record.total().games());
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

Json tests_as_json(const RamseyTournament& results, Player seat) {
  const ramsey::Samples samples = win_rates(results, seat);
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
Json as_json(const RamseyTournament& results) {
  const auto standing = [&](Json& object, size_t agent) {
    object["agent"] = results.agents[agent].name;
    object["kind"] = results.agents[agent].kind;
    add_seats(object, results.totals[agent]);
  };
  Json object{{"status", "done"},
              {"vertices", results.rules.vertices},
              {"clique", results.rules.clique},
              {"games", results.games}};
  if (!results.is_round_robin) object["opponent"] = results.opponent.name;
  standing(object, 0);
  if (results.agents.size() == 1) return object;
  for (size_t agent = 0; agent < results.agents.size(); ++agent) standing(object["standings"][agent], agent);
  for (const auto& match : results.matches) {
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

std::string tests_as_text(const RamseyTournament& results, Player seat) {
  const ramsey::Samples samples = win_rates(results, seat);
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

std::string as_text(const RamseyTournament& results) {
  const auto label = [](const Contestant& agent) {
    return agent.name == agent.kind ? agent.name : fmt::format("{} ({})", agent.name, agent.kind);
  };
  std::vector<std::pair<std::string, Records>> rows;
  rows.reserve(results.matches.size());
  for (const auto& match : results.matches)
    rows.emplace_back(label(match.agent) + " against " + label(match.opponent), match.records);
  std::string text =
      fmt::format("{}, {} games a seat\n{}", results.rules.name(), results.games, as_table(rows));
  if (results.is_round_robin) {
    rows.clear();
    for (size_t agent = 0; agent < results.agents.size(); ++agent)
      rows.emplace_back(label(results.agents[agent]), results.totals[agent]);
    text += "\nAgainst all the others\n" + as_table(rows);
  }
  if (results.agents.size() == 1) return text;
  return text + tests_as_text(results, ramsey::first) + tests_as_text(results, ramsey::second);
}

}  // namespace

void print_tournament(const RamseyTournament& results, bool json) {
  json ? print_json(as_json(results)) : print_text(as_text(results));
}

}  // namespace gander::cli
