#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "learning/ramsey/match.hpp"
#include "learning/ramsey/model.hpp"
#include "learning/ramsey/proof.hpp"
#include "learning/ramsey/training.hpp"
#include "tests/support/sandbox.hpp"

namespace gander::ramsey {
namespace {

Moves won_game() {
  return {edge_between(0, 1), edge_between(3, 4), edge_between(0, 2), edge_between(3, 5), edge_between(1, 2)};
}

// The same random position twice, the second time with its vertices renamed.
struct Twins {
  Twins(Rules rules, Random& random) : board(rules), renamed(rules) {
    for (uint32_t vertex = 0; vertex < rules.vertices; ++vertex) names.push_back(vertex);
    random.shuffle(names);
    while (board.moves_made() < 9) {
      const Move move = random.pick(board.free_edges());
      board.play(move);
      renamed.play(rename(move));
    }
  }
  Move rename(Move move) const { return edge_between(names[kEnds[move].low], names[kEnds[move].high]); }

  Board board;
  Board renamed;
  std::vector<uint32_t> names;
};

}  // namespace

TEST_CASE("ramsey: replay keeps the latest items, and double Q-learning values the other's choice") {
  learning::rl::Replay<int> replay(3);
  for (int item = 0; item < 8; ++item) replay.add(item);
  Random random(0);
  uint32_t seen = 0;
  for (int draw = 0; draw < 50; ++draw) seen |= 1U << replay.sample(random);
  CHECK(seen == 0b11100000);

  const learning::rl::Transition<int, int> step{.reward = 1, .discount = -0.5};
  const std::vector<float> values{2, 8};
  CHECK(q_target(step, {}) == 1);
  CHECK(q_target(step, values) == -3);
  CHECK(q_target(step, values, std::vector<float>{1, 0}) == 0);
}

TEST_CASE("ramsey: only the end of a game is rewarded") {
  const std::vector<Step> steps = steps_of(won_game(), {});
  CHECK(steps[3].reward == 0);
  CHECK(steps[3].discount == doctest::Approx(-0.9));
  CHECK(steps[4].reward == 1);
  CHECK(steps[4].discount == 0);

  Settings paper = Settings::of_paper();
  const std::vector<Step> turns = steps_of(won_game(), paper);
  CHECK(turns[2].next == turns[4].state);
  CHECK(turns[2].discount == doctest::Approx(0.3));
  CHECK(turns[3].reward == -1);
  paper.rules = {3, 3};
  CHECK(steps_of(Board(paper.rules).free_edges(), paper).back().reward == -1);
}

TEST_CASE("ramsey: WL keys and graph networks ignore the names of vertices") {
  Random random(3);
  const Rules rules{8, 4};
  for (const char* kind : {"gcn", "gat", "edgeconv"}) {
    const Twins twins(rules, random);
    CHECK(wl_key(twins.board) == wl_key(twins.renamed));
    CHECK(wl_key(twins.board) != wl_key(Twins(rules, random).board));

    const Model model({kind, rules}, 1);
    const Moves moves = twins.board.free_edges();
    Moves renamed = moves;
    for (Move& move : renamed) move = twins.rename(move);
    // In one batch, which must not mix its positions up.
    Positions positions(model.settings, rules);
    positions.add(twins.board, moves);
    positions.add(twins.renamed, renamed);
    const std::vector<float> values = copy_of((*model.network)(*make_engine(model.parameters), positions));
    CHECK(std::ranges::min(values) < std::ranges::max(values));
    for (size_t move = 0; move < moves.size(); ++move)
      CHECK(std::abs(values[move] - values[moves.size() + move]) < 1e-5);
  }
}

TEST_CASE("ramsey: a table reads back with the same values") {
  const test::Sandbox sandbox;
  for (const char* keys : {"wl", "plain"}) {
    Model model({.kind = "tql", .keys = keys}, 0);
    Random random(4);
    for (int game = 0; game < 30; ++game)
      model.table->learn(play_itself(*model.table->make_agent(), model.settings, 0, random));
    const auto loaded = Model::read(sandbox.write("table", model.to_text({}, 30)));
    CHECK(loaded->table->size() == model.table->size());
    for (const Moves& game : model.table->games())
      CHECK(loaded->table->values_along(game) == model.table->values_along(game));
  }
}

TEST_CASE("ramsey: self-play teaches a table to win K5 against every reply") {
  const test::Sandbox sandbox;
  const Rules rules{5, 3};
  train({{"tql", rules}, {.updates = 2000, .validate_every = 2000}, "cpu", [&](const std::string& text) {
           sandbox.write("model", text);
         }});
  CHECK(check_all_games(rules, *Model::read(sandbox.path("model"))->make_agent(rules), first, false, 0)
            .holds());
}

TEST_CASE("ramsey: self-play teaches a network to beat random" *
          doctest::skip(!learning::is_built_with_libtorch())) {
  const test::Sandbox sandbox;
  train({{.layers = 1},
         {.updates = 300, .rate = 1e-2, .validate_every = 300},
         "cpu",
         [&](const std::string& text) { sandbox.write("model", text); }});
  const auto model = Model::read(sandbox.path("model"));
  const Records records = play_match(
                              {7, 3}, [&](Rules rules) { return model->make_agent(rules); },
                              [](Rules) { return make_random_agent(); }, {.games = 100})
                              .agent;
  CHECK(records[first].total().wins >= 90);
  CHECK(records[second].total().wins >= 80);
}

}  // namespace gander::ramsey
