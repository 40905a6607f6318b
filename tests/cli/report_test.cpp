#include <doctest/doctest.h>

#include "tests/benchmarks/mock_suite.hpp"

namespace gander::cli {
namespace {

using benchmarks::format_result;
using test::contains;

std::string solved(const std::string& configuration, const std::string& domain, const std::string& task,
                   double seconds = 1, double cost = 10) {
  return format_result({configuration, domain, task, "solved", seconds, 10, {}, {}, {}, cost});
}

std::string two_planners() {
  return solved("a", "d", "easy/p1", 0.5) + solved("b", "d", "easy/p1", 1, 20) + solved("a", "d", "easy/p2") +
         format_result({"b", "d", "easy/p2", "out_of_time", 10, 10}) +
         format_result({"a", "d", "", "trained", 1, 60});
}

}  // namespace

TEST_CASE("report writes every format") {
  const test::Sandbox sandbox;
  sandbox.write("run/results.jsonl", two_planners() + "{\"format\":1,\"conf");
  const test::Outcome outcome = sandbox.run("gander report run --csv csv --latex tex --html html --svg svg");
  CHECK(outcome.exit_code == 0);
  CHECK(outcome.out.starts_with(
      "Coverage\n  domain  tasks  a  b\n  d           2  2  1\n  total       2  2  1\n"));
  CHECK(contains(outcome.out, "2.00x"));
  CHECK(sandbox.read("csv") ==
        "domain,configuration,tasks,coverage,quality,agile\nd,a,2,2,2.0000,2.0000\nd,b,2,1,0.5000,1.0000\n");
  CHECK(contains(sandbox.read("tex"), "d & 2 & \\textbf{2.00} & 0.50 \\\\"));
  CHECK(contains(sandbox.read("svg"), "b (1)"));
  CHECK(contains(sandbox.read("html"), sandbox.read("svg")));
  CHECK(contains(sandbox.read("html"), "<title>d/easy/p2: a 1, b unsolved</title>"));
}

TEST_CASE("report filters tasks and orders configurations") {
  const test::Sandbox sandbox;
  sandbox.write("results", two_planners());
  CHECK(contains(sandbox.run("gander report results --tasks p2 --json").out, R"("b":{"coverage":0)"));
  const std::string rest =
      sandbox.run("gander report results --skip-tasks p2 --configuration b --configuration a --json").out;
  CHECK(rest.starts_with(R"({"configurations":["b","a"],"total":{"tasks":1,)"));
  CHECK(contains(rest, R"("speedup":{"ratio":0.5,"tasks":1})"));
  CHECK(sandbox.run("gander report results --configuration c").exit_code == 36);
  CHECK(sandbox.run("gander report results --tasks p3").exit_code == 36);
}

TEST_CASE("report joins the parts of a run, and keeps repeated runs apart") {
  const test::Sandbox sandbox;
  sandbox.write("old", solved("a", "d", "1"));
  sandbox.write("rest", solved("a", "d", "2"));
  sandbox.write("new", solved("a", "d", "1"));
  CHECK(sandbox.run("gander report old rest ./old --json")
            .out.starts_with(R"({"configurations":["a"],"total":{"tasks":2)"));
  CHECK(
      sandbox.run("gander report old new --json").out.starts_with(R"({"configurations":["new:a","old:a"])"));
  CHECK(contains(sandbox.run("cat old new >both; gander report both").err, "both:2: a second result"));
}

TEST_CASE("names stay text in every format of a report") {
  const test::Sandbox sandbox;
  const std::string name = "=<b id='x'>\\input{x}\x1b[31m";
  sandbox.write("results", solved(name, name, name) + solved(name + '2', name, name) +
                               format_result({name, name, "other", name, 1, 10}));
  const test::Outcome outcome =
      sandbox.run("gander report results --csv csv --latex tex --html html --svg svg");
  REQUIRE(outcome.exit_code == 0);
  CHECK(!contains(outcome.out, "\x1b"));
  for (const char* file : {"csv", "tex", "html", "svg"}) CHECK(!contains(sandbox.read(file), "\x1b"));
  for (const char* file : {"html", "svg"}) {
    CHECK(contains(sandbox.read(file), "=&lt;b id=&#39;x&#39;&gt;"));
    CHECK(!contains(sandbox.read(file), "<b id"));
  }
  CHECK(!contains(sandbox.read("tex"), "\\input"));
  CHECK(contains(sandbox.read("csv"), "\n\"'=<b"));
}

TEST_CASE("report refuses bad input, and never overwrites it") {
  const test::Sandbox sandbox;
  sandbox.write("run/results.jsonl", two_planners());
  sandbox.write("empty", "");
  sandbox.write("text", "no results");
  CHECK(sandbox.run("gander report absent").exit_code == 36);
  CHECK(sandbox.run("gander report empty").exit_code == 36);
  CHECK(sandbox.run("gander report text").exit_code == 31);
  CHECK(sandbox.run("gander report run --csv csv --html absent/page").exit_code == 35);
  CHECK(!sandbox.has("csv"));
  CHECK(sandbox.run("gander report run --csv run/results.jsonl").exit_code == 36);
  CHECK(sandbox.read("run/results.jsonl") == two_planners());
}

}  // namespace gander::cli
