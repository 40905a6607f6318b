#pragma once

#include <fmt/core.h>

#include <map>
#include <string>
#include <vector>

#include "tests/cli/runs.hpp"

// What the tests of faults share.
namespace gander::test {

// Without a budget or an output. None needs libtorch.
inline constexpr const char* kCspTraining =
    "gander csp train formula.cnf --kind wl --threads 1 --steps 3 --warm-up 3 --validation-steps 3";
inline constexpr const char* kLclTraining =
    "gander lcl train --problem mis --method wl --threads 1 --batch 2 --validation-graphs 5";
inline constexpr const char* kRamseyTraining = "gander ramsey train --agent tql --vertices 4";

// Writes the files that the commands of these tests read.
inline void write_inputs(const Sandbox& sandbox) {
  write_example(sandbox);
  sandbox.write("formula.cnf", "p cnf 3 3\n1 2 0\n-1 3 0\n-2 -3 0\n");
  sandbox.write("graph", "a b\nb c\n");
  sandbox.write("run/settings.json", "{}");
  sandbox.write("run/results.jsonl", R"({"format":1,"configuration":"a","domain":"d","task":"t",)"
                                     R"("status":"gave_up","wall_seconds":1,"time_limit":2})");
  output_of(
      sandbox,
      "gander train domain.pddl small.pddl --rounds 1 --depth 1 --fit ranking --threads 1 --output model "
      "--save-plans plans");
}

// The content of every file, hidden ones too.
inline std::map<std::string, std::string> contents_of(const Sandbox& sandbox) {
  std::map<std::string, std::string> contents;
  for (const std::string& name : files_in(sandbox))
    contents[name] = is_regular_file(sandbox.path(name)) ? sandbox.read(name) : "";
  return contents;
}

// The command must end with this code, say these words, and change no file.
inline void check_refused(const Sandbox& sandbox, const std::string& command, int code,
                          const std::string& words) {
  const auto before = contents_of(sandbox);
  const Outcome outcome = sandbox.run(command);
  INFO(command, "\n", outcome.out, outcome.err);
  CHECK(outcome.exit_code == code);
  CHECK(mentions(outcome.err, words));
  CHECK(contents_of(sandbox) == before);
}

}  // namespace gander::test
