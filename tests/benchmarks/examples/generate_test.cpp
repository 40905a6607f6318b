#include <doctest/doctest.h>

#include "benchmarks/examples/examples.hpp"
#include "tests/support/sandbox.hpp"

namespace gander::benchmarks {

TEST_CASE("generate writes a suite in the layout of the learning track") {
  const test::Sandbox sandbox;
  REQUIRE(sandbox.run("gander generate pottery --output suite").exit_code == 0);
  CHECK(sandbox.read("suite/domain.pddl") == find_example("pottery").domain);
  CHECK(sandbox.run("for f in suite/*/*; do echo $f $(ls $f | wc -l); done").out ==
        "suite/testing/easy 10\nsuite/testing/hard 10\nsuite/testing/medium 10\nsuite/training/easy 60\n");
  CHECK(sandbox.read("suite/training/easy/p60.pddl").starts_with("; gander generate pottery --size 20 "));
  CHECK(sandbox.read("suite/testing/hard/p10.pddl").starts_with("; gander generate pottery --size 1000 "));
  // The first line of a task is the command that makes it.
  CHECK(sandbox.run("f=suite/testing/easy/p03.pddl; $(head -1 $f | cut -c3-) | cmp - $f").exit_code == 0);
}

TEST_CASE("generate writes nothing if a file would be lost") {
  const test::Sandbox sandbox;
  sandbox.write("suite/testing/hard/p10.pddl", "mine");
  CHECK(sandbox.run("gander generate canals --output suite").exit_code == 36);
  CHECK(sandbox.read("suite/testing/hard/p10.pddl") == "mine");
  CHECK_FALSE(sandbox.has("suite/domain.pddl"));

  const std::string command = "gander generate canals --size 3 --output task.pddl";
  CHECK(sandbox.run(command + " && " + command).exit_code == 0);
  CHECK(sandbox.run(command + " --seed 1").exit_code == 36);
  CHECK(sandbox.read("task.pddl") == generate_task(find_example("canals"), 3, 0));
}

TEST_CASE("generate prints a domain, and refuses what it cannot make") {
  const test::Sandbox sandbox;
  CHECK(sandbox.run("gander generate irrigation --domain").out == find_example("irrigation").domain);
  for (const std::string arguments :
       {"canals", "rivers --size 1", "canals --size 0", "canals --size 1000001"}) {
    CHECK(sandbox.run("gander generate " + arguments).exit_code == 36);
  }
}

}  // namespace gander::benchmarks
