#include <doctest/doctest.h>
#include <fmt/core.h>

#include <array>

#include "tests/support/sandbox.hpp"

namespace gander::cli {
namespace {

constexpr std::array kProblems{"mis", "mvc", "matching", "edge-cover", "color"};

bool has(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

}  // namespace

TEST_CASE("lcl solve works with every problem and shipped method, on hubs and cliques too") {
  const test::Sandbox sandbox;
  std::string edges = "lone pair\n";
  for (int one = 0; one < 40; ++one) {
    for (int other = 0; other < one; ++other) edges += fmt::format("k{},k{}\n", one, other);
  }
  for (int leaf = 0; leaf < 300; ++leaf) edges += fmt::format("the hub,{0}\nk0,{0}\nstar,s{0}\n", leaf);
  sandbox.write("graph", edges);
  for (const char* problem : kProblems) {
    for (const char* method : {"gnn", "wl", "luby"}) {
      CAPTURE(std::string(problem) + " " + method);
      const test::Outcome outcome =
          sandbox.run(fmt::format("gander lcl solve graph --problem {0} --method {1} {2} > answer && gander "
                                  "lcl verify graph answer --problem {0}",
                                  problem, method, method == std::string_view("wl") ? "--json" : ""));
      CHECK(outcome.exit_code == 0);
      CHECK(outcome.out.starts_with("Valid "));
      CHECK(outcome.err.empty());
    }
  }
}

TEST_CASE("the shipped agents solve small random graphs with no repair") {
  const test::Sandbox sandbox;
  for (const char* problem : kProblems) {
    for (const char* method : {"gnn", "wl"}) {
      const auto outcome = sandbox.run(
          fmt::format("gander lcl eval --problem {} --method {} --graphs 40 --json", problem, method));
      CHECK(has(outcome.out, R"("graphs":40,"solved":40,)"));
    }
  }
  sandbox.write("path", "a b\nb c\nc d\n");
  CHECK(has(sandbox.run("gander lcl eval path --problem mis --horizon 1 --graphs 5").out,
            "Graphs solved:   0 of 5"));
}

TEST_CASE("lcl solve names vertices as the input does, and keeps their text out of the drawing's syntax") {
  const test::Sandbox sandbox;
  sandbox.write("graph", "\xEF\xBB\xBF\"a \"\"b\"\"\\\",c&d\r\nc&d,c&d\r\n");
  const test::Outcome outcome =
      sandbox.run("gander lcl solve graph --problem matching --json --dot dot --output answer");
  CHECK(has(outcome.out, R"("valid":true)"));
  CHECK(has(outcome.out, R"("self_loops":1)"));
  CHECK(outcome.out.ends_with(R"("selected":[["a \"b\"\\","c&d"]]})"
                              "\n"));
  CHECK(sandbox.read("answer").ends_with("\n\"a \"\"b\"\"\\\" c&d\n"));
  CHECK(has(sandbox.read("dot"), R"(v0 [label="a \"b\"\\"];)"));
  CHECK(has(sandbox.read("dot"), "v0 -- v1 [color"));
  CHECK(sandbox.run("gander lcl solve graph --problem mis --output ./graph").exit_code == 36);
}

TEST_CASE("a vertex with no edge has no edge cover") {
  const test::Sandbox sandbox;
  sandbox.write("graph", "p edge 3 1\ne 1 3\n");
  const test::Outcome outcome = sandbox.run("gander lcl solve graph --problem edge-cover --json");
  CHECK(outcome.exit_code == 11);
  CHECK(has(outcome.out, R"("valid":false)"));
  CHECK(has(outcome.err, "vertex '2' has no edge"));
  CHECK(
      sandbox.run("gander lcl solve graph --problem edge-cover --skip-isolated --output answer").exit_code ==
      0);
  CHECK(sandbox.run("gander lcl verify graph answer --problem edge-cover").exit_code == 1);
  CHECK(sandbox.run("gander lcl verify graph answer --problem edge-cover --skip-isolated").exit_code == 0);
  CHECK(has(sandbox.run("gander lcl solve graph --problem mis").out, "\n2\n"));
}

TEST_CASE("lcl solve takes graphs with no edges, or no vertices") {
  const test::Sandbox sandbox;
  sandbox.write("dots", "p edge 2 0\n");
  sandbox.write("nothing", "p edge 0 0\n");
  for (const char* problem : kProblems) {
    for (const char* arguments : {"dots --method gnn", "dots --method wl", "nothing"}) {
      CHECK(sandbox.run(fmt::format("gander lcl solve {} --problem {} --skip-isolated", arguments, problem))
                .exit_code == 0);
    }
  }
}

TEST_CASE("lcl verify tells wrong answers from unreadable ones") {
  const test::Sandbox sandbox;
  sandbox.write("graph", "a b\nb c\n");
  const std::initializer_list<std::tuple<const char*, const char*, int, const char*>> cases{
      {"mis", "a c", 0, "Valid"},
      {"mis", "a", 1, "vertex 'c' is not selected"},
      {"mis", "a\nz", 1, "no vertex 'z'"},
      {"mvc", R"({"selected": ["a", "b"]})", 1, "vertex 'a' is selected"},
      {"mvc", R"({"selected": [null]})", 31, "entry 1"},
      {"mvc", "{", 31, "answer: "},
      {"matching", "c,b", 0, "Valid"},
      {"matching", "a c", 1, "no edge between 'a' and 'c'"},
      {"matching", "# ends\na", 31, "answer:2: expected the two ends"},
      {"color", "a 1\nb 3\nc 1", 0, "Valid"},
      {"color", "a 1\nb 4\nc 1", 1, "has colour 4"},
      {"color", "a 1\nb 2", 1, "has no colour"},
      {"color", "a 1\nb 2\nc 1\nc 3", 1, "two colours"},
      {"color", "a red", 31, "answer:1: "}};
  for (const auto& [problem, answer, code, words] : cases) {
    sandbox.write("answer", answer);
    const test::Outcome outcome =
        sandbox.run(fmt::format("gander lcl verify graph answer --problem {}", problem));
    CHECK(outcome.exit_code == code);
    CHECK_MESSAGE(has(outcome.out + outcome.err, words), outcome.out, outcome.err);
  }
}

TEST_CASE("lcl train repeats exactly, and its model is used only for what it learned") {
  const test::Sandbox sandbox;
  sandbox.write("graph", "a b\nb c\n");
  for (const char* name : {"one", "two"}) {
    REQUIRE(sandbox
                .run(fmt::format("gander lcl train --problem mis --method wl --updates 1500 --threads 2 "
                                 "--validation-graphs 20 --output {}",
                                 name))
                .exit_code == 0);
  }
  CHECK(sandbox.read("one") == sandbox.read("two"));
  CHECK(has(sandbox.run("gander lcl rules --model one").out, "The vertex sees"));
  CHECK(sandbox.run("gander lcl solve graph --model one").exit_code == 0);
  const test::Outcome other = sandbox.run("gander lcl solve graph --model one --problem mvc");
  CHECK(other.exit_code == 31);
  CHECK(has(other.err, "is a model for --problem mis, not mvc"));
  CHECK(sandbox.run("head -c 900 one > cut; gander lcl solve graph --model cut").exit_code == 31);
  CHECK(sandbox.run("gander lcl solve graph").exit_code == 36);
  CHECK(sandbox.run("gander lcl eval --problem mis --family dense --vertices 1000000").exit_code == 36);
}

}  // namespace gander::cli
