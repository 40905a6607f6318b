#include "learning/ramsey/examination.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "learning/ramsey/exact.hpp"
#include "learning/ramsey/match.hpp"
#include "learning/ramsey/proof.hpp"
#include "learning/ramsey/search.hpp"

namespace gander::ramsey {
namespace {

constexpr uint32_t kMaxProvedVertices = 6;
constexpr int64_t kEdgesInAllGames = 15'000;

}  // namespace

learning::Validation examine(const Model& model, uint64_t seed) {
  const Rules rules = model.settings.rules;
  const AgentMaker agent = [&](Rules board) { return model.make_agent(board); };
  MatchOptions options{.games = std::min<int64_t>(500, kEdgesInAllGames / rules.edges()),
                       .seed = static_cast<int64_t>(combine(seed, 1))};
  learning::Validation result;
  const auto spar = [&](std::string_view name, const AgentMaker& opponent, double weight) {
    const Records records = play_match(rules, agent, opponent, options).agent;
    for (const Player seat : {first, second}) {
      const Tally tally = records[seat].total();
      result.details[fmt::format("beats_{}_{}", name, seat_name(seat))] = tally.win_rate();
      result.error += weight * static_cast<double>(2 * tally.losses + tally.draws) / 4.0 / tally.games();
    }
  };
  spar("random", [](Rules) { return make_random_agent(); }, 1);
  if (countable_vertices(rules) == rules.vertices) {
    // Two players that leave little to chance would repeat a few games.
    options.opening = 2;
    options.games /= 2;
    spar("heuristic", [](Rules board) { return make_minimax(board, {.depth = 0}); }, 0.25);
  }
  if (rules.vertices <= kMaxProvedVertices && ExactSolver(rules).solve(Board(rules)).winner == first) {
    const bool holds = check_all_games(rules, *agent(rules), first, false, 0).holds();
    result.details["always_wins_first"] = holds ? 1 : 0;
    result.error += holds ? 0 : 0.1;
  }
  return result;
}

}  // namespace gander::ramsey
