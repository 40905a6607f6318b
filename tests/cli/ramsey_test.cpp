#include <doctest/doctest.h>

#include <initializer_list>
#include <string>
#include <tuple>

#include "tests/support/sandbox.hpp"

namespace gander::cli {
namespace {

const char* const kLargeBoard = " --vertices 18 --clique 4";

test::Outcome run_ramsey(const std::string& arguments) {
  return test::Sandbox().run("gander ramsey " + arguments);
}

bool has(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

int wins_as(const std::string& seat, const std::string& json) {
  const std::string key = "\"" + seat + R"(":{"wins":)";
  REQUIRE(has(json, key));
  return std::stoi(json.substr(json.find(key) + key.size()));
}

}  // namespace

TEST_CASE("ramsey eval runs every agent out of the box") {
  std::string agents = "eval --games 1 --simulations 5 --depth 2 --json";
  for (const char* name : {"random", "minimax", "mcts", "tql", "dqn", "gcn", "gat", "edgeconv", "best"})
    agents += std::string(" --agent ") + name;
  for (const std::string& more : {std::string(" --agent exact"), std::string(kLargeBoard)}) {
    const test::Outcome outcome = run_ramsey(agents + more);
    CHECK(outcome.exit_code == 0);
    CHECK(outcome.err.empty());
    CHECK(has(outcome.out,
              R"({"agent":"edgeconv","opponent":"random","first":{"wins":1,"draws":0,"losses":0,)"));
  }
}

TEST_CASE("ramsey's shipped graph networks beat random, also on another size of board") {
  for (const std::string& board : {std::string(kLargeBoard), std::string(" --vertices 9 --clique 3")}) {
    const test::Outcome outcome = run_ramsey("eval --agent gcn --opponent random --games 20 --json" + board);
    CHECK(wins_as("first", outcome.out) >= 19);
    CHECK(wins_as("second", outcome.out) >= 19);
  }
}

TEST_CASE("ramsey eval plays a round robin and tests the differences") {
  const test::Outcome outcome =
      run_ramsey("eval --round-robin --agent random --agent exact --agent dqn --games 50");
  CHECK(has(outcome.out, "exact against dqn"));
  CHECK(has(outcome.out, "ANOVA: F(2, 12)"));
  CHECK(has(outcome.out, "exact is better than random"));
}

TEST_CASE("ramsey check and solve give their verdicts") {
  CHECK(has(run_ramsey("check --agent tql").out, "tql wins all"));
  CHECK(has(run_ramsey("check --agent gcn --json").out, R"("holds":true)"));
  const test::Outcome refuted = run_ramsey("check --agent random --json");
  CHECK(refuted.exit_code == 1);
  CHECK(has(refuted.out, R"("counterexample":["1-2",)"));
  CHECK(run_ramsey("check --agent exact --vertices 4 --seat second --goal draw").exit_code == 0);
  CHECK(run_ramsey(std::string("check --agent gcn --time-limit 0.000001") + kLargeBoard).exit_code == 23);
  CHECK(has(run_ramsey("solve --vertices 4").out, "a draw"));
  CHECK(has(run_ramsey("solve --vertices 5 --json").out, R"("winner":"first","winning_move":4)"));
}

TEST_CASE("ramsey play asks again after a bad move") {
  const test::Sandbox sandbox;
  sandbox.write("moves", "\nhello\n1 7\n-1 2\n2 2\n1 2 3\n99999999999999999999 1\n(2, 1)\r\n1-2\nQUIT\n");
  const test::Outcome outcome = sandbox.run("gander ramsey play --agent exact --json < moves");
  CHECK(outcome.exit_code == 0);
  CHECK(outcome.out.starts_with(R"({"status":"abandoned","winner":null,"moves":["1-2",")"));
  for (const char* fault : {"Give two", "no vertex 7", "no vertex -1", "two different", "1-2 is taken"})
    CHECK(has(outcome.err, fault));
  CHECK(has(sandbox.run("echo 1 3 | gander ramsey play --clique 2").out, "You win with the clique 1 3."));
  CHECK(has(sandbox.run("gander ramsey play --seat second < /dev/null").out, "You left the game."));
}

TEST_CASE("ramsey train repeats exactly, records its games and searches its settings") {
  const test::Sandbox sandbox;
  const std::string train = "gander ramsey train --agent tql --vertices 4 --updates 60 ";
  CHECK(has(sandbox.run(train + "--search 3 --output a").out, "The search chose --discount"));
  REQUIRE(sandbox.run(train + "--search 3 --output b --validate-every 30 --curve curve").exit_code == 0);
  CHECK(sandbox.read("a") == sandbox.read("b"));
  for (const char* column :
       {"loss", "self_play_first_wins", "moves_per_game", "microseconds_per_move", "memory_kb"})
    CHECK(has(sandbox.read("curve"), column));

  REQUIRE(sandbox.run(train + "--preset paper --alpha 0.5 --output paper").exit_code == 0);
  CHECK(has(sandbox.read("paper"), R"("alpha":0.5,"batch":32,"discount":0.3,)"));
  CHECK(sandbox.run("gander ramsey eval --vertices 4 --games 2 --agent tql --model paper").exit_code == 0);
  CHECK(has(sandbox.run("gander ramsey eval --vertices 4 --agent gcn --model paper").err,
            "for tql, not for gcn"));
  CHECK(has(sandbox.run("gander ramsey eval --agent paper").err, "trained on K4 with triangles"));
  CHECK(has(sandbox.run("head -c 300 paper > cut; gander ramsey eval --agent cut").err, "cut is damaged"));
}

TEST_CASE("ramsey refuses what it cannot do, and says why") {
  const std::initializer_list<std::tuple<const char*, int, const char*>> cases{
      {"evaluate", 36, "one of the commands eval, train"},
      {"eval --vertices 33", 36, "2 to 32 vertices"},
      {"eval --clique 7", 36, "2 to 6 vertices"},
      {"eval --agent nobody", 36, "The agents are: random"},
      {"eval --agent exact --vertices 18 --clique 4", 34, "up to 8 vertices"},
      {"eval --agent dqn --vertices 7", 36, "gander ramsey train --agent dqn --vertices 7 --clique 3"},
      {"eval --round-robin --agent mcts", 36, "at least twice"},
      {"train --vertices 32 --clique 9 --output m", 34, "too many cliques"},
      {"train --width 100000 --output m", 36, "--width: expected a whole number from 1 to 512"}};
  for (const auto& [arguments, code, message] : cases) {
    const test::Outcome outcome = run_ramsey(arguments);
    CHECK(outcome.exit_code == code);
    CHECK(has(outcome.err, message));
  }
}

}  // namespace gander::cli
