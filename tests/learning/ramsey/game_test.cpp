#include <doctest/doctest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "learning/ramsey/cliques.hpp"
#include "learning/ramsey/exact.hpp"
#include "learning/ramsey/match.hpp"
#include "learning/ramsey/proof.hpp"
#include "learning/ramsey/search.hpp"
#include "learning/ramsey/statistics.hpp"

namespace gander::ramsey {
namespace {

// The references below try every set of vertices, and every move.
std::vector<Moves> all_cliques(Rules rules) {
  std::vector<Moves> cliques;
  for (uint32_t set = 0; set < 1U << rules.vertices; ++set) {
    if (std::popcount(set) != static_cast<int>(rules.clique)) continue;
    cliques.push_back(Board(rules).free_edges());
    std::erase_if(cliques.back(),
                  [&](Move edge) { return (set >> kEnds[edge].low & set >> kEnds[edge].high & 1) == 0; });
  }
  return cliques;
}

size_t owned(const Board& board, Player player, const Moves& edges) {
  return std::ranges::count_if(edges, [&](Move edge) { return board.owns(player, edge); });
}

// For the mover: 100 less the number of the winning move, minus that for a loss, or 0.
int plain_value(const Board& board, std::map<uint64_t, int>& known) {
  if (board.is_over()) return board.winner() ? static_cast<int>(board.moves_made()) - 100 : 0;
  if (const auto entry = known.find(board.hash()); entry != known.end()) return entry->second;
  int best = -100;
  for (const Move move : board.free_edges()) best = std::max(best, -plain_value(board.after(move), known));
  return known[board.hash()] = best;
}

void check_counts(const OpenCliques& position, const std::vector<Moves>& cliques) {
  const Board& board = position.board();
  const size_t width = board.rules().clique_edges();
  for (const Player player : {first, second}) {
    std::vector<std::vector<float>> counts(width + 1, std::vector<float>(board.rules().edges()));
    std::vector<uint32_t> totals(width + 1);
    for (const Moves& clique : cliques) {
      if (owned(board, other(player), clique) > 0) continue;
      const size_t gap = width - owned(board, player, clique);
      ++totals[gap];
      for (const Move edge : clique) ++counts[gap][edge];
    }
    REQUIRE((board.winner() == player) == (totals[0] > 0));
    for (size_t gap = 0; gap <= width; ++gap) {
      REQUIRE(position.total(player, gap) == totals[gap]);
      REQUIRE(std::ranges::equal(position.counts(player, gap), counts[gap]));
    }
  }
}

constexpr auto* kRandom = +[](Rules) { return make_random_agent(); };
constexpr auto* kMinimax = +[](Rules rules) { return make_minimax(rules, {}); };
constexpr auto* kMcts = +[](Rules rules) { return make_mcts(rules, {.simulations = 30}); };

uint64_t wins_against_random(Rules rules, const AgentMaker& agent) {
  const Records records = play_match(rules, agent, kRandom, {.games = 2}).agent;
  return records[first].total().wins + records[second].total().wins;
}

}  // namespace

TEST_CASE("ramsey: wins and open cliques agree with a count over all sets of vertices") {
  Random random(1);
  for (const Rules rules : {Rules{2, 2}, {4, 3}, {6, 3}, {5, 5}, {8, 4}, {9, 5}}) {
    const std::vector<Moves> cliques = all_cliques(rules);
    const CliqueList list(rules);
    for (int game = 0; game < 6; ++game) {
      OpenCliques position(list, rules);
      OpenCliques rebuilt = position;
      while (!position.board().is_over()) {
        // One player keeps to the lowest edges, so that large cliques do get finished.
        const Moves moves = position.board().free_edges();
        position.play(position.board().mover() == game % 3 ? moves.front() : random.pick(moves));
        rebuilt.reset(position.board());
        check_counts(position, cliques);
        check_counts(rebuilt, cliques);
      }
    }
  }
}

TEST_CASE("ramsey: a large clique on 32 vertices wins with its last edge") {
  Board board({32, 20});
  for (uint32_t made = 0; made < pairs_of(20) - 1; ++made) {
    board.play(static_cast<Move>(made));
    board.play(static_cast<Move>(pairs_of(32) - 1 - made));
  }
  REQUIRE(!board.is_over());
  CHECK(board.clique_with(first, edge_between(18, 19)) == (1U << 20) - 1);
  Random random(0);
  for (const auto make : {kMinimax, kMcts})
    CHECK(board.after(make(board.rules())->choose(board, random)).winner() == first);
}

TEST_CASE("ramsey: exact finds the known values for triangles") {
  for (const uint32_t vertices : {3, 4})
    CHECK(!ExactSolver({vertices, 3}).solve(Board({vertices, 3})).winner);
  for (const uint32_t vertices : {5, 6}) {
    const ExactSolver::Value value = ExactSolver({vertices, 3}).solve(Board({vertices, 3}));
    CHECK(value.winner == first);
    CHECK(value.last_move == 7);
  }
}

TEST_CASE("ramsey: exact agrees with plain minimax on values and moves") {
  constexpr size_t kFreeEdges = 8;
  Random random(2);
  for (const Rules rules : {Rules{4, 2}, {5, 3}, {6, 3}, {5, 4}, {6, 4}, {7, 4}}) {
    ExactSolver solver(rules);
    std::map<uint64_t, int> known;
    for (int game = 0; game < 10; ++game) {
      for (Board board(rules); !board.is_over(); board.play(random.pick(board.free_edges()))) {
        if (board.free_edges().size() > kFreeEdges) continue;
        const int expected = plain_value(board, known);
        const auto [winner, last_move] = solver.solve(board);
        REQUIRE(expected == (!winner                   ? 0
                             : winner == board.mover() ? 1
                                                       : -1) *
                                (100 - static_cast<int>(last_move)));
        for (const Move move : solver.best_moves(board, random))
          REQUIRE(-plain_value(board.after(move), known) == expected);
      }
    }
  }
}

TEST_CASE("ramsey: the check counts all games, or gives one that refutes the agent") {
  const Proof drawn = check_all_games({3, 3}, *make_random_agent(), first, true, 0);
  CHECK(drawn.holds());
  CHECK(drawn.games == 6);

  ExactSolver solver({6, 3});
  const Proof won = check_all_games({6, 3}, solver, first, false, 0);
  CHECK(won.holds());
  CHECK(won.longest_game == 7);

  const Proof lost = check_all_games({6, 3}, solver, second, true, 0);
  REQUIRE(lost.failure);
  Board board({6, 3});
  for (const Move move : *lost.failure) board.play(move);
  CHECK(board.winner() == first);
}

TEST_CASE("ramsey: searching agents beat random, also where cliques are too many to count") {
  for (const auto agent : {kMinimax, kMcts}) {
    CHECK(check_all_games({5, 3}, *agent({5, 3}), first, false, 0).holds());
    CHECK(wins_against_random({18, 4}, agent) == 4);
  }
  CHECK(wins_against_random({32, 5}, [](Rules rules) { return make_minimax(rules, {.depth = 0}); }) == 4);
}

TEST_CASE("ramsey: a match is the same on any number of threads, and from either side") {
  const MatchResult alone = play_match({6, 3}, kRandom, kRandom, {.games = 1000});
  const MatchResult shared = play_match({6, 3}, kRandom, kRandom, {.games = 1000, .threads = 3});
  const Tally tally = alone.agent[first].total();
  CHECK(tally.games() == 1000);
  CHECK(tally.draws == 0);
  CHECK(std::abs(tally.win_rate() - 0.6) < 0.05);
  CHECK(tally.wins == shared.agent[first].total().wins);
  CHECK(tally.wins == alone.opponent[second].total().losses);
}

TEST_CASE("ramsey: intervals and tests match closed forms") {
  CHECK(confidence_interval(20, 20).low == doctest::Approx(std::pow(0.025, 1.0 / 20)));
  CHECK(confidence_interval(20, 20).high == 1);
  CHECK(confidence_interval(1, 2).high == doctest::Approx(std::sqrt(0.975)));

  // With 2 degrees of freedom, F has the tail (1 + 2F / within)^(-within / 2), and t has 1 - t / sqrt(2 +
  // t^2).
  const Samples samples{{1, 3}, {9, 11}, {2, 4}};
  const Anova anova = analyse_variance(samples);
  CHECK(anova.f == doctest::Approx(19));
  CHECK(anova.p == doctest::Approx(std::pow(1 + 2 * 19.0 / 3, -1.5)));
  const Comparison pair = compare_pairs(samples).front();
  CHECK(pair.higher == 1);
  CHECK(pair.t == doctest::Approx(std::sqrt(32)));
  CHECK(pair.p == doctest::Approx(3 * (1 - std::sqrt(32.0 / 34))));
  CHECK(pair.one_sided_p == doctest::Approx(pair.p / 2));

  CHECK(std::isnan(analyse_variance({{1, 1}, {1, 1}}).p));
  CHECK(compare_pairs({{1, 1}, {1, 1}}).front().p == 1);
  CHECK(compare_pairs({{1, 1, 1}, {0, 0, 0}}).front().p == doctest::Approx(0.1));
  CHECK(!compare_pairs({{1}, {0}}).front().is_significant());
}

}  // namespace gander::ramsey
