#include <doctest/doctest.h>
#include <fmt/core.h>

#include "tests/cli/runs.hpp"

namespace gander::test {
namespace {

const char* const kTrain =
    "gander csp train --kind wl --rate 0.03 --threads 1 --steps 6 --warm-up 20 --validation-steps 10 ";

TEST_CASE("a policy trained on a folder solves a larger formula") {
  const Sandbox sandbox;
  output_of(sandbox,
            "mkdir few; for n in 1 2 3 4 5 6; do gander csp generate 3sat --variables 30 --seed $n > "
            "few/$n.cnf; done; "
            "gander csp generate 3sat --variables 100 --clauses 300 > large.cnf");
  output_of(sandbox, kTrain + std::string("few --updates 150 --output model --curve curve.csv"));
  CHECK(sandbox.read("curve.csv").starts_with("updates,"));
  CHECK(sandbox.run("gander csp solve large.cnf --method wl --model model --steps 300 --runs 10").exit_code ==
        10);

  const Outcome wrong_kind = sandbox.run("gander csp solve large.cnf --method gnn --model model");
  CHECK(wrong_kind.exit_code == 36);
  CHECK(mentions(wrong_kind.err, "--method wl"));
  CHECK(sandbox.run("gander csp solve large.cnf --model model").exit_code == 36);
  CHECK(sandbox.run("gander csp solve large.cnf --method wl --model large.cnf").exit_code == 31);
}

TEST_CASE("the shipped policies solve small problems of their kinds") {
  const Sandbox sandbox;
  output_of(sandbox,
            "gander csp generate 3sat --variables 100 --clauses 380 > 3sat; "
            "gander csp generate maxsat --variables 50 --clauses 350 --clause-length 4 > maxsat; "
            "gander csp generate rb --variables 15 --seed 2 > rb");
  std::string ring = "p edge 30 30\n";
  for (int vertex = 1; vertex <= 30; ++vertex)
    ring += "e " + std::to_string(vertex) + " " + std::to_string(vertex % 30 + 1) + "\n";
  sandbox.write("ring", ring);
  for (const std::string method : {"gnn", "wl"}) {
    for (const std::string problem : {"3sat", "maxsat", "rb", "ring --problem maxcut", "ring --colors 3"}) {
      INFO(method, " ", problem);
      CHECK(
          sandbox.run(fmt::format("gander csp solve --steps 1000 --runs 10 --method {} {}", method, problem))
              .exit_code == 10);
    }
  }
}

TEST_CASE("csp train refuses options that contradict each other") {
  const Sandbox sandbox;
  sandbox.write("graph.col", "p edge 3 2\ne 1 2\ne 2 3\n");
  for (const std::string options :
       {"", "graph.col", "graph.col --distribution rb", "graph.col --colors 2 --variables 20",
        "--distribution rb --lambda 0.5", "--distribution rb --rollouts 1", "--distribution rb --width 8",
        "--distribution rb --from rb-wl"}) {
    INFO(options);
    CHECK(sandbox.run(kTrain + options + " --updates 1 --output model").exit_code == 36);
  }
  CHECK(!sandbox.has("model"));
}

}  // namespace
}  // namespace gander::test
