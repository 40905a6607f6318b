#include "planner/api/result_file.hpp"

#include <doctest/doctest.h>

#include "base/error.hpp"
#include "tests/support/sandbox.hpp"

namespace gander {

TEST_CASE("numbered results replace those of an earlier run, but only once there is one") {
  const test::Sandbox sandbox;
  for (const char* name : {"plan", "plan.1", "plan.2", "plan.3", "plan.2023"}) sandbox.write(name, "old");
  ResultFile file(sandbox.path("plan"), true, {});
  CHECK(sandbox.has("plan.3"));
  CHECK(file.write("first") == sandbox.path("plan.1"));
  file.write("second");
  CHECK(sandbox.read("plan.1") == "first");
  CHECK(sandbox.read("plan.2") == "second");
  CHECK(!sandbox.has("plan.3"));
  CHECK(sandbox.read("plan") == "old");
  CHECK(sandbox.has("plan.2023"));
}

TEST_CASE("no result replaces an input") {
  const test::Sandbox sandbox;
  sandbox.write("task.1", "");
  const std::string input = sandbox.write("task.2", "");
  CHECK_THROWS_AS(ResultFile(sandbox.path("task"), true, {input}), Error);
  CHECK_THROWS_AS(ResultFile(sandbox.path("./task.2"), false, {input}), Error);
  CHECK_NOTHROW(ResultFile(sandbox.path("task"), false, {input}));
}

}  // namespace gander
