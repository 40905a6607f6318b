#include <nlohmann/json.hpp>

#include "base/random.hpp"
#include "tests/cli/faults.hpp"

namespace gander::test {
namespace {

// It saves a checkpoint after its first update, and then goes on for hours.
std::string endless(const std::string& training) {
  return training + " --updates 999999999 --validate-every 1 --output trained";
}

TEST_CASE("an interrupted training keeps the earlier model, and only the same command resumes it") {
  for (const std::string signal : {"KILL", "TERM", "INT"}) {
    for (const std::string training : {kCspTraining, kLclTraining}) {
      INFO(signal, " ", training);
      const Sandbox sandbox;
      sandbox.write("formula.cnf", "p cnf 2 2\n1 2 0\n-1 2 0\n");
      sandbox.write("trained", "a model that took hours");
      const Outcome first = run_until_signal(sandbox, endless(training), signal, "trained.checkpoint");
      CHECK(first.exit_code == (signal == "KILL" ? 128 + SIGKILL : 0));
      CHECK(mentions(first.out, "trained.before-training") == (signal != "KILL"));

      const std::string model = sandbox.read("trained");
      for (const std::string& other : {endless(training) + " --seed 1", endless(training) + " --rate 0.5",
                                       training + " --updates 5 --output trained"}) {
        const Outcome refused = sandbox.run("timeout -s KILL 100 " + other);
        CHECK(refused.exit_code == 36);
        CHECK(mentions(refused.err, "other inputs or options"));
      }
      CHECK(sandbox.read("trained") == model);

      const Outcome second =
          run_until_signal(sandbox, endless(training) + " --json --curve curve", "TERM", "curve");
      CHECK(nlohmann::json::parse(second.out)["resumed_updates"] > 0);
      CHECK(sandbox.read("trained.before-training") == "a model that took hours");

      output_of(sandbox, "rm trained.checkpoint; " + training + " --updates 2 --output trained");
      CHECK(files_in(sandbox) == std::set<std::string>{"curve", "formula.cnf", "trained"});
    }
  }
}

TEST_CASE("a second training with the same output is refused while the first runs") {
  const Sandbox sandbox;
  write_inputs(sandbox);
  for (const std::string& second : {endless(kLclTraining), endless(kRamseyTraining),
                                    std::string("gander train domain.pddl small.pddl --output ./trained")}) {
    const Outcome outcome = sandbox.run(fmt::format(
        "rm -f trained*; {} >/dev/null &\nuntil [[ -e trained ]] || ! kill -0 $!; do sleep 0.01; done\n"
        "timeout -s KILL 100 {}; code=$?; kill $!; wait $! && exit $code",
        endless(kLclTraining), second));
    CHECK(outcome.exit_code == 35);
    CHECK(mentions(outcome.err, "another run is writing it"));
  }
}

TEST_CASE("a damaged model or checkpoint, or one of another kind, is refused") {
  const Sandbox sandbox;
  write_inputs(sandbox);
  run_until_signal(sandbox, endless(kLclTraining), "TERM", "trained.checkpoint");
  const auto shipped = [](const char* name) { return source_folder() / "models" / name; };
  const std::map<std::string, std::vector<std::string>> readers{
      {sandbox.path("model"),
       {"gander plan domain.pddl small.pddl --model bad.checkpoint", "gander explain bad.checkpoint",
        "gander features domain.pddl small.pddl --output new --columns bad.checkpoint"}},
      {shipped("csp/rb-gnn.model"),
       {"gander csp solve formula.cnf --method gnn --model bad.checkpoint",
        "gander csp train formula.cnf --output new --from bad.checkpoint"}},
      {shipped("lcl/mis-gnn.model"), {"gander lcl solve graph --model bad.checkpoint"}},
      {shipped("ramsey/gcn-6-3.model"), {"gander ramsey eval --agent bad.checkpoint"}},
      {sandbox.path("trained.checkpoint"), {kLclTraining + std::string(" --updates 1 --output bad")}}};
  Random random(1);
  for (const auto& [file, commands] : readers) {
    const std::string text = sandbox.read(file);
    std::string changed = text;
    changed[text.find_first_of("0123456789", text.size() / 4 + random.below(text.size() / 2))] ^= 1;
    std::vector<std::pair<std::string, std::string>> faults{
        {"", "is not a Gander model"},
        {text.substr(0, 30 + random.below(text.size() - 32)), "is damaged"},
        {changed, "is damaged"},
        {text + text, "is damaged"}};
    for (const auto& [other, unused] : readers) {
      if (other != file) faults.emplace_back(sandbox.read(other), "file is needed");
    }
    for (const auto& [content, words] : faults) {
      sandbox.write("bad.checkpoint", content);
      for (const std::string& command : commands) check_refused(sandbox, command, 31, words);
    }
  }
}

TEST_CASE("a journal that was cut anywhere resumes") {
  const Sandbox sandbox;
  sandbox.write("formula.cnf", "p cnf 2 2\n1 2 0\n-1 2 0\n");
  const std::string command = "gander csp eval formula.cnf --journal journal";
  output_of(sandbox, command);
  const std::string text = sandbox.read("journal");
  for (size_t length = 0; length < text.size(); length += 7) {
    sandbox.write("journal", text.substr(0, length));
    CHECK(mentions(output_of(sandbox, command), "1/1"));
    CHECK(std::ranges::count(sandbox.read("journal"), '\n') == 2);
  }
}

TEST_CASE("deeply nested JSON is refused like any other damage") {
  const Sandbox sandbox;
  write_example(sandbox);
  sandbox.write("graph", "a b\n");
  const std::string deep =
      R"({"a":)" + std::string(200'000, '[') + std::string(200'000, ']') + R"(,"b":1,"c":2})";
  sandbox.write("deep", deep);
  sandbox.write("out/settings.json", deep);
  sandbox.write("out/.locks", "");
  check_refused(sandbox, "gander lcl verify graph deep --problem mis", 31, "selected");
  check_refused(sandbox, "gander report deep", 31, "deep:1");
  check_refused(sandbox, "gander bench . --output out", 31, "is damaged");
}

TEST_CASE("bench records no result for a run that could not write, and so repeats it") {
  const Sandbox sandbox;
  // The plan is longer than the limit, and the files of `bench` are shorter.
  output_of(sandbox,
            "gander generate canals --domain --output suite/domain.pddl; gander generate canals --size 20 "
            "--output suite/task.pddl");
  const std::string command = "gander bench suite ";
  const Outcome full = sandbox.run("set -o pipefail; prlimit --fsize=1500 " + command + "2>&1 | cat");
  CHECK(full.exit_code == 35);
  CHECK(sandbox.read("bench-results/results.jsonl").empty());
  output_of(sandbox, command);
  CHECK(mentions(sandbox.read("bench-results/results.jsonl"), "solved"));
}

}  // namespace
}  // namespace gander::test
