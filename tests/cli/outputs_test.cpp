#include <unistd.h>

#include "tests/cli/faults.hpp"

namespace gander::test {
namespace {

struct Writer {
  std::string command;  // The output's name comes last.
  std::vector<std::string> inputs;
};

std::vector<Writer> writers() {
  const std::string budget = " --updates 4 --validate-every 2";
  return {
      {"gander plan domain.pddl large.pddl --model model --plan-file",
       {"domain.pddl", "large.pddl", "model"}},
      {"gander train domain.pddl small.pddl --plans plans --rounds 1 --depth 1 --fit ranking --threads 1 "
       "--output",
       {"domain.pddl", "small.pddl", "plans/small.plan"}},
      {"gander features domain.pddl small.pddl --plans plans --output", {"small.pddl", "plans/small.plan"}},
      {"gander explain model domain.pddl small.pddl --dot", {"model", "small.pddl"}},
      {"gander report run --csv", {"run/results.jsonl", "run/settings.json"}},
      {"gander lcl solve graph --problem mis --output", {"graph"}},
      {"gander lcl solve graph --problem mis --dot", {"graph"}},
      {kCspTraining + budget + " --output", {"formula.cnf"}},
      {kLclTraining + budget + " --output"},
      {kRamseyTraining + budget + " --output"}};
}

// These would not end for hours, so they must find a fault before they start.
std::vector<std::string> endless_writers() {
  const std::string budget = " --time-limit 9999 --validate-every 999999999999";
  return {kCspTraining + budget + " --output",
          kLclTraining + budget + " --output /dev/null --curve",
          kRamseyTraining + budget + " --output",
          "gander csp eval odd.cnf --method local --time-limit 9999 --journal",
          "gander plan lamps.pddl odd.pddl --plan-file",
          "gander train lamps.pddl odd.pddl --output"};
}

// Root ignores permissions by this capability.
std::string as_user() {
  return geteuid() == 0 ? "setpriv --bounding-set -dac_override --inh-caps -all " : "";
}

TEST_CASE("an output that cannot be written is refused at once") {
  const Sandbox sandbox;
  write_inputs(sandbox);
  write_lamps(sandbox, 60, "(lit l0)", "odd.pddl");
  sandbox.write("odd.cnf", "p cnf 2 4\n1 2 0\n-1 2 0\n1 -2 0\n-1 -2 0\n");
  output_of(sandbox, "mkdir -m 555 locked; touch protected; chmod 444 protected");
  std::vector<std::string> commands = endless_writers();
  for (const Writer& writer : writers()) commands.push_back(writer.command);
  const std::map<std::string, std::string> causes{
      {"absent/file", "No such file"}, {"graph/file", "Not a directory"},
      {"plans", "Is a directory"},     {"locked/file", "Permission"},
      {"protected", "Permission"},     {std::string(300, 'x'), "too long"}};
  for (const std::string& command : commands) {
    const std::string start = "timeout -s KILL 100 " + as_user() + command + " ";
    for (const auto& [output, cause] : causes) {
      check_refused(sandbox, start + output, 35, cause);
    }
    if (!command.ends_with("--journal")) check_refused(sandbox, start + "/dev/full", 35, "No space left");
  }
  check_refused(sandbox, as_user() + "gander train lamps.pddl odd.pddl --output new --save-plans locked", 35,
                "Permission");
  check_refused(sandbox, as_user() + "gander generate canals --output locked", 35, "Permission");
}

TEST_CASE("a disk that fills up in the middle of a write loses no earlier file") {
  const Sandbox sandbox;
  write_inputs(sandbox);
  for (const Writer& writer : writers()) {
    sandbox.write("earlier", "a result that took hours");
    check_refused(sandbox, "set -o pipefail; prlimit --fsize=9 " + writer.command + " earlier 2>&1 | cat >&2",
                  35, "File too large");
  }
}

TEST_CASE("no output replaces an input or another output") {
  const Sandbox sandbox;
  write_inputs(sandbox);
  for (const Writer& writer : writers()) {
    for (const std::string& input : writer.inputs)
      check_refused(sandbox, writer.command + " run/../" + input, 36, "would replace the input");
  }
  check_refused(sandbox, "gander csp eval formula.cnf --journal formula.cnf", 31, "not a journal");
  check_refused(sandbox, "gander csp eval formula.cnf --journal /dev/stdout", 36, "is no file");
  const std::string training = kLclTraining + std::string(" --updates 1 --output new --curve ");
  for (const std::string& command : std::vector<std::string>{
           "gander report run --csv new --html ./new",
           "gander lcl solve graph --problem mis --output new --dot ./new",
           "gander features domain.pddl small.pddl --output new --save-columns new.names", training + "new",
           training + "new.checkpoint"}) {
    check_refused(sandbox, command, 36, "name the same file");
  }
}

TEST_CASE("a link, a pipe or a descriptor gets what a file would, once") {
  const Sandbox sandbox;
  write_inputs(sandbox);
  output_of(sandbox, "mkdir out; mkfifo out/pipe; ln -s ../target out/link; ln -s /dev/null out/null");
  for (const Writer& writer : writers()) {
    INFO(writer.command);
    const auto run = [&](const std::string& before, const std::string& after) {
      return output_of(sandbox, fmt::format("{}{} {}", before, writer.command, after));
    };
    run("rm -f target; ", "out/link");
    const std::string expected = sandbox.read("target");
    CHECK(!expected.empty());
    output_of(sandbox, "rm -f out/link.*");
    CHECK(run("cat out/pipe & ", "out/pipe >/dev/null && wait") == expected);
    CHECK(run("", "/dev/fd/3 3>&1 >/dev/null") == expected);
    CHECK(run("", "/dev/stdout").starts_with(expected));
    run("", "out/null");
    CHECK(output_of(sandbox, "ls -AF out") == "link@\nnull@\npipe|\n");
  }
  output_of(sandbox, "gander plan domain.pddl small.pddl --numbered --plan-file out/null");
  CHECK(!sandbox.has("out/null.1"));
}

TEST_CASE("a full standard output is an error, and a full standard error is not") {
  const Sandbox sandbox;
  write_inputs(sandbox);
  for (const std::string command :
       {"--help", "plan domain.pddl small.pddl --plan-file /dev/null",
        "validate domain.pddl small.pddl plans/small.plan", "explain model", "generate canals --domain",
        "report run", "csp solve formula.cnf", "csp generate rb", "csp eval formula.cnf --json",
        "lcl solve graph --problem mis", "lcl rules --problem mis", "ramsey solve"}) {
    check_refused(sandbox, "gander " + command + " >/dev/full", 35, "No space left");
    check_refused(sandbox, "gander " + command + " >&-", 35, "Bad file descriptor");
  }
  output_of(sandbox, "gander plan domain.pddl small.pddl --progress 2>/dev/full");
  output_of(sandbox, kLclTraining + std::string(" --updates 2 --output new --progress 2>/dev/full"));
}

}  // namespace
}  // namespace gander::test
