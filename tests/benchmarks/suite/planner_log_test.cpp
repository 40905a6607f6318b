#include "benchmarks/suite/planner_log.hpp"

#include <doctest/doctest.h>

#include "tests/support/sandbox.hpp"

namespace gander::benchmarks {

TEST_CASE("statistics come from the last Lab lines of a long log") {
  const test::Sandbox sandbox;
  const std::string log = std::string(3 << 20, 'x') +
                          "\nExpanded 1 state(s).\n[t=1s] Expanded 21 state(s).\r\nEvaluated 22 state(s).\n"
                          "Expanded until last jump: 5 state(s).\nSearch time: 2.5e-3s\n\n";
  Result result;
  read_statistics(read_log_end(sandbox.write("log", log)), result);
  CHECK(result.expanded == 21);
  CHECK(result.evaluated == 22);
  CHECK(result.search_seconds == 0.0025);
}

TEST_CASE("statistics come from JSON, and stay empty if it has none") {
  const std::string log = "gander: trouble\n{\"expanded\": 3,\"evaluated\":null,\"search_seconds\":0.5}\n";
  Result result;
  read_statistics(log, result);
  CHECK(result.expanded == 3);
  CHECK(!result.evaluated);
  CHECK(result.search_seconds == 0.5);
  CHECK(last_words(log) == "gander: trouble");
}

}  // namespace gander::benchmarks
