#include <doctest/doctest.h>

#include <algorithm>

#include "tests/support/sandbox.hpp"

namespace gander::cli {
namespace {

constexpr std::string_view kFiveCycle = "p edge 5 5\ne 1 2\ne 2 3\ne 3 4\ne 4 5\ne 5 1\n";
constexpr std::string_view kTriangle = "3 3\n1 2 5\n2 3 4\n1 3 2\n";

test::Outcome solve(std::string_view text, const std::string& options = "") {
  const test::Sandbox sandbox;
  sandbox.write("problem", text);
  return sandbox.run("gander csp solve problem " + options);
}

void check_output(const test::Outcome& outcome, int exit_code,
                  std::initializer_list<std::string_view> pieces) {
  CAPTURE(outcome.out);
  CHECK(outcome.exit_code == exit_code);
  for (const std::string_view piece : pieces)
    CHECK_MESSAGE(outcome.out.find(piece) != std::string::npos, piece);
  if (exit_code <= 10) CHECK(outcome.err == "");
}

}  // namespace

TEST_CASE("csp solve answers SAT as the competition does") {
  const std::string_view formula = "\xEF\xBB\xBFp cnf 3 3\r\n1 0\r\n-1 -2 0\r\n2 3 0\r\n";
  check_output(solve(formula), 10, {"s SATISFIABLE\nv 1 -2 3 0\n"});
  check_output(solve(formula, "--json"), 10, {"\"violated\":0", "\"assignment\":[1,0,1]", "\"steps\":"});
  const std::string_view contradiction = "p cnf 1 2\n1 0\n-1 0\n";
  CHECK(solve(contradiction).out.ends_with("cannot all hold\ns UNKNOWN\n"));
  check_output(solve(contradiction, "--json --method local --steps 50 --runs 2"), 0,
               {"\"violated\":1", "\"refuted\":false", "\"steps\":100"});
}

TEST_CASE("csp solve gives MaxSAT costs, and values in the style of the file") {
  check_output(solve("h 1 2 0\n3 -1 0\n4 -2 0\n", "--steps 100"), 0, {"o 3\n", "s SATISFIABLE\nv 10\n"});
  check_output(solve("p wcnf 2 3 9\n9 1 2 0\n3 -1 0\n4 -2 0\n", "--steps 100"), 0, {"o 3\n", "v 1 -2\n"});
  check_output(solve("h 1 2 0\n3 -1 0\n"), 10, {"o 0\n", "s OPTIMUM FOUND\nv 01\n"});
  check_output(solve("h 1 0\nh -1 0\n3 2 0\n", "--json"), 0,
               {"\"status\":\"unknown\"", "\"hard_violated\":1"});
  check_output(solve("p wcnf 0 1\n3 0\n"), 0, {"o 3\n"});
}

TEST_CASE("csp solve cuts and colours graphs") {
  check_output(solve(kTriangle, "--steps 100"), 0, {"o 9\n", "\nv "});
  check_output(solve("3 3\n1 2 5\n2 3 4\n1 3 -2\n", "--json"), 10, {"\"cut\":9"});
  check_output(solve(kFiveCycle, "--problem maxcut --steps 100 --json"), 0, {"\"cut\":4", "\"violated\":1"});
  check_output(solve(kFiveCycle, "--colors 3"), 10, {"s SATISFIABLE\n"});
  check_output(solve(kFiveCycle, "--colors 2"), 0, {"s UNKNOWN\n"});
  check_output(solve(kFiveCycle, "--json"), 10, {"\"colors\":3"});
  check_output(solve("Ann Lee,bob\nbob,bob\n", "--problem color"), 10,
               {"c self-loops left out: 1\no 2\n", "v \"Ann Lee\" "});
}

TEST_CASE("csp solve gives an XCSP3 instantiation") {
  const std::string_view file =
      "<instance format='XCSP3' type='CSP'><variables><array id='x' size='[2]'>-4 10</array></variables>"
      "<constraints><intension>gt(x[0],x[1])</intension></constraints></instance>";
  check_output(solve(file), 10, {"<list> x[0] x[1] </list>", "<values> 10 -4 </values>"});
  check_output(solve(file, "--json"), 10, {"\"assignment\":[10,-4]"});
}

TEST_CASE("csp solve tells bad files, unsupported features and bad usage apart") {
  check_output(solve("p cnf 1 1\n2 0\n", "--json"), 31, {"problem:2: "});
  check_output(solve("<instance><objectives/></instance>", "--json"), 34, {"objectives"});
  CHECK(solve(kFiveCycle, "--problem sat").exit_code == 36);
  CHECK(solve(kFiveCycle, "--colors 0").exit_code == 36);
  CHECK(test::Sandbox().run("gander csp solve missing").exit_code == 36);
}

TEST_CASE("csp solve gives its best answer when time runs out or a signal comes") {
  check_output(solve(kTriangle, "--time-limit 0.05"), 0, {"\nv "});
  check_output(solve(kTriangle, "--time-limit 1e-9"), 0, {"\nv "});
  check_output(solve(kTriangle,
                     "--time-limit 100 >out & until grep -qs '^o 9' out; do sleep 0.01; done; "
                     "kill $!; wait $! && cat out"),
               0, {"o 9\n", "\nv "});
}

TEST_CASE("csp eval compares with best known values, by group, and resumes") {
  const test::Sandbox sandbox;
  sandbox.run("mkdir set");
  sandbox.write("set/g2.txt", kTriangle);
  sandbox.write("set/g10.txt", kTriangle);
  sandbox.write("set/cycle.col", kFiveCycle);
  sandbox.write("set/README", "Three graphs.");
  sandbox.write("set/best_known.csv", "name,group,best\ng2,cuts,9\ng10,cuts,12\ncycle,,2\n");
  const std::string command = "gander csp eval set --steps 100 --journal set/runs";
  const test::Outcome first = sandbox.run(command + " --json");
  check_output(first, 0,
               {R"("group":"cuts","files":2,"solved":1)", R"("mean_shortfall":1.5)",
                R"("group":"set","files":1,"solved":0)"});
  CHECK(first.out.find("g2.txt") < first.out.find("g10.txt"));
  const auto journal_lines = [&] { return std::ranges::count(sandbox.read("set/runs"), '\n'); };
  check_output(sandbox.run(command), 0, {"1/2", "1.50"});
  CHECK(journal_lines() == 4);
  // Figures that come from the journal show that nothing was run again.
  sandbox.run("sed -i 's/ 1 9 / 1 8 /' set/runs");
  check_output(sandbox.run(command), 0, {"0/2", "2.50"});
  check_output(sandbox.run(command + " --seed 1"), 0, {"1/2"});
  CHECK(journal_lines() == 7);

  sandbox.write("set/broken.cnf", "p cnf 1 1\n");
  check_output(sandbox.run(command), 31, {"unread", "0/2"});
  CHECK(sandbox.run("gander csp eval set --journal set/README").exit_code == 31);
  CHECK(sandbox.read("set/README") == "Three graphs.");
}

TEST_CASE("csp eval solves the public formulas that can be solved, and no others" *
          doctest::skip(test::data_folder().empty())) {
  const std::string folder = "'" + (test::data_folder() / "csp").string() + "'";
  const test::Sandbox sandbox;
  check_output(sandbox.run("gander csp eval --json " + folder + "/satlib/uf100* " + folder + "/rb/frb30*"), 0,
               {R"("files":100,"solved":100)", R"("files":5,"solved":5)"});
  check_output(sandbox.run("gander csp eval --json --steps 20000 " + folder + "/satlib/uuf100*"), 0,
               {R"("files":3,"solved":0)"});
}

}  // namespace gander::cli
