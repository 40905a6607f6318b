#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "tests/cli/runs.hpp"

namespace gander::test {
namespace {

using Json = nlohmann::json;

const char* const kEndless = "gander plan lamps.pddl endless.pddl --search astar --heuristic blind --json";

TEST_CASE("plan writes a valid sas_plan in silence, and reports it") {
  const Sandbox sandbox;
  write_example(sandbox);
  const Json report = Json::parse(output_of(sandbox, "gander plan domain.pddl large.pddl --json"));
  const Json verdict =
      Json::parse(output_of(sandbox, "gander validate domain.pddl large.pddl sas_plan --json"));
  CHECK(report.at("status") == "solved");
  CHECK(report.at("cost") == verdict.at("cost"));
  CHECK(report.at("length") == verdict.at("length"));
  for (const char* field : {"expanded", "evaluated", "search_seconds", "total_seconds", "peak_memory_kb"})
    CHECK(report.at(field) > 0);

  CHECK(mentions(output_of(sandbox, "gander plan domain.pddl large.pddl --plan-file again"),
                 "Solution found."));
  CHECK(sandbox.read("again") == sandbox.read("sas_plan"));
  CHECK(!sandbox.run("gander plan domain.pddl large.pddl --progress").err.empty());
}

TEST_CASE("plan writes an empty plan for a goal that holds at the start") {
  const Sandbox sandbox;
  write_lamps(sandbox, 3, "", "task.pddl");
  CHECK(Json::parse(output_of(sandbox, "gander plan lamps.pddl task.pddl --json")).at("length") == 0);
  output_of(sandbox, "gander validate lamps.pddl task.pddl sas_plan");
}

TEST_CASE("plan tells its failures apart by exit code, and writes nothing") {
  const Sandbox sandbox;
  write_lamps(sandbox, 4, "(lit l0)", "odd.pddl");
  write_lamps(sandbox, 4, "(lit l0) (lit l3)", "even.pddl");
  write_lamps(sandbox, 4, "(lit l9)", "faulty.pddl");
  write_lamps(sandbox, 60, "(lit l0)", "endless.pddl");
  sandbox.write("temporal.pddl", "(define (domain lamps) (:durative-action wait :duration (= ?duration 1)))");
  const auto files = files_in(sandbox);
  const std::initializer_list<std::pair<std::string, int>> cases{
      {"lamps.pddl odd.pddl", 11},
      {"lamps.pddl odd.pddl --threads 3 --anytime", 11},
      {"lamps.pddl endless.pddl --search astar --heuristic blind --memory-limit 20", 22},
      {"lamps.pddl endless.pddl --time-limit 0.05", 23},
      {"lamps.pddl endless.pddl --time-limit 0.05 --threads 2", 23},
      {"lamps.pddl faulty.pddl", 31},
      {"lamps.pddl even.pddl --model odd.pddl", 31},
      {"temporal.pddl even.pddl", 34},
      {"lamps.pddl even.pddl --plan-file absent/plan", 35},
      {"lamps.pddl even.pddl --plan-file /dev/full", 35},
      {"lamps.pddl absent.pddl", 36},
      {"lamps.pddl even.pddl --model absent", 36},
      {"lamps.pddl even.pddl --plan-file even.pddl", 36},
      {"lamps.pddl even.pddl --search sideways", 36},
      {"lamps.pddl even.pddl --time-limit 0", 36},
      {"lamps.pddl", 36}};
  for (const auto& [arguments, code] : cases) {
    const Outcome outcome = sandbox.run("gander plan --json " + arguments);
    INFO(std::string(arguments), "\n", outcome.out, outcome.err);
    CHECK(outcome.exit_code == code);
    CHECK(outcome.err.empty() == (code < 30));
    CHECK(Json::parse(outcome.out).at("status") != "solved");
    CHECK(files_in(sandbox) == files);
  }
}

TEST_CASE("a plan that exceeds the limit on file size is a failed write, and leaves no part behind") {
  const Sandbox sandbox;
  write_example(sandbox);
  const auto files = files_in(sandbox);
  CHECK(sandbox.run("(ulimit -f 0; exec gander plan domain.pddl large.pddl &>/dev/null)").exit_code == 35);
  CHECK(files_in(sandbox) == files);
}

TEST_CASE("plan exits 22 when the system refuses it memory") {
  const Sandbox sandbox;
  write_lamps(sandbox, 60, "(lit l0)", "endless.pddl");
  const Outcome outcome = sandbox.run(std::string("ulimit -d 40000\n") + kEndless);
  CHECK(outcome.exit_code == 22);
  CHECK(Json::parse(outcome.out).at("status") == "out_of_memory");
}

TEST_CASE("a signal ends plan: with 0 if it has written a plan, and with no file otherwise") {
  for (const auto& [signal, code] : ending_signals()) {
    INFO(std::string(signal));
    const Sandbox sandbox;
    write_example(sandbox);
    write_lamps(sandbox, 60, "(lit l0)", "endless.pddl");
    auto files = files_in(sandbox);
    const Outcome stopped = run_until_signal(sandbox, kEndless, signal);
    CHECK(stopped.exit_code == code);
    CHECK(Json::parse(stopped.out).at("cost").is_null());
    CHECK(files_in(sandbox) == files);

    const Outcome done =
        run_until_signal(sandbox, "gander plan domain.pddl large.pddl --anytime --json", signal, "sas_plan");
    CHECK(done.exit_code == 0);
    CHECK(done.err.empty());
    const Json verdict =
        Json::parse(output_of(sandbox, "gander validate domain.pddl large.pddl sas_plan --json"));
    CHECK(Json::parse(done.out).at("cost") == verdict.at("cost"));
    files.insert("sas_plan");
    CHECK(files_in(sandbox) == files);
  }
}

}  // namespace
}  // namespace gander::test
