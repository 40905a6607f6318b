#include <doctest/doctest.h>

#include <cstdlib>
#include <map>

#include "tests/benchmarks/mock_suite.hpp"

namespace gander::cli {
namespace {

using benchmarks::Result;
using test::contains;
using test::MockSuite;

Result run_mock(const MockSuite& suite, const std::string& body, const std::string& options = "") {
  suite.script("planner", body);
  const test::Outcome outcome =
      suite.run("rm -rf bench-results; gander bench suite --planner m=./planner " + options);
  REQUIRE_MESSAGE(outcome.exit_code == 0, outcome.err);
  CHECK(outcome.err.empty());
  REQUIRE(suite.results().size() == 1);
  return suite.results().front();
}

// Whether all the processes that the file `pids` lists come to an end.
bool all_end(const MockSuite& suite) {
  return suite.run(R"(./await '! grep -qs "^State:.[^Z]" $(sed "s|.*|/proc/&/status|" pids)')").exit_code ==
         0;
}

// Each line of the file with its count.
std::string tally(const MockSuite& suite, const std::string& file) {
  return suite.run("LC_ALL=C sort " + file + " | uniq -c | awk '{ printf \"%s:%s \", $2, $1 }'").out;
}

}  // namespace

TEST_CASE("bench records a checked plan with the planner's statistics") {
  const MockSuite suite;
  suite.write("suite/solutions/upper_bounds.json", R"({"lamp/testing/easy/p1.pddl": 1})");
  const Result result =
      run_mock(suite, R"(printf '(heat)\r\n(LIGHT)\r\n' >sas_plan; echo 'Expanded 7 state(s).')",
               "--keep-plans --keep-logs");
  CHECK(result.status == "solved");
  CHECK(result.cost == 2);
  CHECK(result.reference_cost == 1);
  CHECK(result.expanded == 7);
  CHECK(result.peak_memory_kb > 0);
  CHECK(suite.read("bench-results/plans/m/lamp/easy/p1.plan") == "(heat)\r\n(LIGHT)\r\n");
  CHECK(suite.has("bench-results/logs/m/lamp/easy/p1.log"));
  CHECK(is_empty(suite.path("bench-results/scratch")));
}

TEST_CASE("bench runs Gander untrained, trained and with ready models") {
  const MockSuite suite;
  const test::Outcome first = suite.run(
      "gander bench suite --train learned --train-time-limit 5 --untrained plain --plan-args 'plain=--search "
      "astar' --json");
  CHECK_MESSAGE(contains(first.out, R"("statuses":{"learned":{"solved":1},"plain":{"solved":1}})"),
                first.out);
  const std::string ready = "gander bench suite --models ready=models --json";
  CHECK(contains(suite.run("cp -r bench-results/models/learned models; " + ready).out,
                 R"({"ready":{"solved":1}})"));
  for (const Result& result : suite.results()) CHECK(result.expanded.has_value() != result.is_training());
  CHECK(contains(suite.run("echo >>models/lamp.model; " + ready).err, "model_hashes lamp was"));
}

TEST_CASE("bench believes the plan, not the planner") {
  const MockSuite suite;
  const std::map<std::string, std::string> statuses = {
      {"true", "gave_up"},
      {"exit 11", "unsolvable"},
      {"exit 22", "out_of_memory"},
      {"kill -SEGV $$", "error"},
      {"solve; exit 1", "solved"},
      {"echo '(fly' >sas_plan", "invalid"},
      {"touch sas_plan; exit 12", "gave_up"},
      {"echo '(heat)' >sas_plan.1; echo '(light)' >sas_plan.2", "invalid"}};
  for (const auto& entry : statuses)
    CHECK_MESSAGE(run_mock(suite, entry.first).status == entry.second, entry.first);

  CHECK(run_mock(suite, "echo no licence >&2; exit 3").message == "no licence");
  CHECK(suite.read("bench-results/logs/m/lamp/easy/p1.log") == "no licence\n");
  CHECK(contains(*run_mock(suite, "echo '(heat)' >sas_plan").message, "(lit)"));
  CHECK(suite.has("bench-results/rejected/m/lamp/easy/p1.plan"));
  suite.write("suite/lamp/testing/easy/p1.pddl", "(define");
  CHECK(run_mock(suite, "solve").status == "unchecked");
}

TEST_CASE("at the time limit the best whole plan so far counts, and no later one") {
  const MockSuite suite;
  const Result anytime = run_mock(
      suite,
      "echo '(heat)(light)' >sas_plan.1; echo '(light)' >sas_plan.2; echo '(li' >sas_plan.10; sleep 60",
      "--time-limit 1");
  CHECK(anytime.status == "solved");
  CHECK(anytime.cost == 1);
  const Result late = run_mock(suite, "trap solve TERM; echo $$ >\"$top/pids\"; while :; do sleep 60; done",
                               "--time-limit 0.2");
  CHECK(late.status == "out_of_time");
  CHECK(all_end(suite));
}

TEST_CASE("the memory limit holds for a planner's processes together") {
  const MockSuite suite;
  const Result result =
      run_mock(suite, "for _ in 1 2 3; do dd if=/dev/zero bs=30M status=none | sleep 20 & done; wait; solve",
               "--memory-limit 70");
  CHECK(result.status == "out_of_memory");
  CHECK(result.peak_memory_kb > 70 * 1024);
}

TEST_CASE("a planner's leftover processes end with its run") {
  const MockSuite suite;
  CHECK(run_mock(suite, "setsid sleep 600 & echo $! >\"$top/pids\"; solve").solved());
  CHECK(suite.run("kill -0 $(cat pids)").exit_code != 0);
}

TEST_CASE("after SIGKILL no process is left, and a restart does each unfinished run once") {
  const MockSuite suite({"lamp"}, 6);
  std::string kill = "kill -KILL $!";
  std::string escape = "setsid";
  SUBCASE("of bench") {}
  SUBCASE("of bench and its workers at once") {
    kill = "kill -STOP $(cat workers); kill -KILL $(cat workers) $!";
    escape = "";
  }
  suite.script("planner", R"(echo $1 >>"$top/started"
    if [[ $1 == */p[34] && ! -e $top/killed ]]; then
      echo $PPID >>"$top/workers"
      trap '' TERM
      )" + escape + R"( sleep 600 &
      printf '%s\n' $! $$ $PPID >>"$top/pids"
      wait
    fi
    solve)");
  const std::string bench = "gander bench suite --planner 'm=./planner {task_name}' --jobs 2";
  REQUIRE(suite.run("touch pids; " + bench + " & ./await '(($(wc -l <pids) == 6))' && { " + kill + "; }")
              .exit_code == 0);
  CHECK(all_end(suite));
  CHECK(suite.results().size() == 2);

  CHECK(contains(suite.run("touch killed; " + bench + " --json").out, R"("runs":6,"finished_earlier":2)"));
  CHECK(suite.results().size() == 6);
  CHECK(tally(suite, "started") == "easy/p1:1 easy/p2:1 easy/p3:2 easy/p4:2 easy/p5:1 easy/p6:1 ");
}

TEST_CASE("benches on one folder share its runs") {
  const MockSuite suite({"lamp"}, 40);
  suite.script("planner", R"(echo $1 >>"$top/started"; solve)");
  const std::string bench = "gander bench suite --planner 'm=./planner {task_name}' --jobs 3";
  CHECK(suite.run(bench + " & " + bench + " && wait $!").exit_code == 0);
  CHECK(suite.results().size() == 40);
  CHECK(suite.run("wc -l <started; sort -u started | wc -l").out == "40\n40\n");
}

TEST_CASE("a run resumes only under its own settings, but may grow") {
  const MockSuite suite({"lamp"}, 2);
  REQUIRE(suite.run("gander bench suite --planner a=true --tasks p1 --time-limit 5").exit_code == 0);
  const test::Outcome longer = suite.run("gander bench suite --planner a=true --time-limit 6");
  CHECK(longer.exit_code == 36);
  CHECK(contains(longer.err, "time_limit was 5.0 and is now 6.0"));
  CHECK(suite.run("gander bench suite --planner a=false --time-limit 5").exit_code == 36);
  CHECK(suite.run("cp -r suite other; gander bench other --planner a=true --time-limit 5").exit_code == 36);
  CHECK(suite.results().size() == 1);
  const test::Outcome grown =
      suite.run("gander bench suite --planner a=true --planner b=false --time-limit 5 --progress");
  CHECK(contains(grown.out, "4 runs, 1 of them finished earlier"));
  CHECK(contains(grown.err, "4/4 runs"));
}

TEST_CASE("a planner gets the last model that its learner wrote") {
  const MockSuite suite({"good", "bad"}, 2);
  suite.script("learn", R"([[ $1 == good && -f $3 ]] && echo '(heat)' >"$2.9" && echo '(light)' >"$2.10")");
  const test::Outcome outcome = suite.run(
      "gander bench suite --jobs 4 --planner 'm=cp {model} {plan}' "
      "--learner 'm=./learn {domain_name} {model} {training_tasks}' --json");
  CHECK(contains(outcome.out, R"("statuses":{"m":{"no_model":2,"solved":2}})"));
  CHECK(suite.read("bench-results/models/m/good.model") == "(light)\n");
}

TEST_CASE("names and paths reach a planner as they are") {
  const std::string name = "a b;$(touch x) '{plan}\" *";
  const MockSuite suite({name});
  suite.script("planner", R"(printf %s "$1" >"$top/name"; [[ -f $2 && $# == 2 ]] && solve)");
  CHECK(suite.run("gander bench suite --planner '../..=./planner {domain_name} {problem}' --keep-plans")
            .exit_code == 0);
  CHECK(suite.results().at(0).solved());
  CHECK(suite.read("name") == name);
  CHECK(suite.has("bench-results/plans/%2E.%2F../" + name + "/easy/p1.plan"));
}

TEST_CASE("bench refuses a faulty request before it writes anything") {
  const MockSuite suite;
  const std::map<std::string, std::string> complaints = {
      {"--planner a", "expected NAME=VALUE"},
      {"--planner a=./absent", "cannot find the program"},
      {"--planner 'a=true {model}'", "{model} has no value"},
      {"--planner a=true --untrained a", "two configurations"},
      {"--untrained a --plan-args b=--anytime", "no configuration is named b"},
      {"--untrained a --train-args a=--seed", "does not train"},
      {"--models a=folder", "there is no model"},
      {"--domains lamb", "no domain matches lamb"},
      {"--time-limit inf", "at most"},
      {"--sbatch-args=--hold", "needs --slurm"}};
  for (const auto& entry : complaints) {
    const test::Outcome outcome = suite.run("gander bench suite " + entry.first);
    CHECK(outcome.exit_code == 36);
    CHECK_MESSAGE(contains(outcome.err, entry.second), outcome.err);
  }
  CHECK(!suite.has("bench-results"));
}

// Only scripts/with-slurm sets the variable, so the test never submits to a real cluster.
TEST_CASE("a run on Slurm resumes after one of its jobs is cancelled" * doctest::test_suite("slurm") *
          doctest::skip(std::getenv("GANDER_TEST_SLURM") == nullptr)) {
  const MockSuite suite({"a", "b"}, 3);
  suite.script("step", R"(echo $1 >>"$top/started"
    if grep -qx "$1" "$top/stall"; then
      trap 'echo partial >"$2"; exit 0' TERM
      sleep 600 &
      printf '%s\n' $! $$ >"$top/pids"
      echo "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID" >"$top/job"
      wait
    fi
    if [[ $3 ]]; then cp "$3" "$2"; else echo '(light)' >"$2"; fi)");
  const std::string bench =
      "gander bench suite --slurm --json --array-size 4 --memory-limit 100 --train-memory-limit 100 "
      "--planner 'm=./step {domain_name}/{task_name} {plan} {model}' --learner 'm=./step {domain_name} "
      "{model}'";
  const std::string drain = "./await '[[ -z $(squeue --noheader) ]]'";
  for (const char* stalled : {"a", "a/easy/p2"}) {
    suite.write("stall", stalled);
    const test::Outcome submitted = suite.run("rm -f job; " + bench + " && ./await '[[ -s job ]]'");
    REQUIRE_MESSAGE(submitted.exit_code == 0, submitted.err);
    CHECK(contains(submitted.out, R"("status":"submitted")"));
    CHECK(contains(suite.run(bench).out, R"("status":"queued")"));
    REQUIRE(suite.run("scancel $(cat job) && " + drain).exit_code == 0);
    CHECK(all_end(suite));
  }
  CHECK(suite.results().size() == 7);

  suite.write("stall", "");
  REQUIRE(suite.run(bench + " && " + drain).exit_code == 0);
  CHECK(contains(suite.run(bench).out, R"("status":"finished")"));
  CHECK(suite.results().size() == 8);
  CHECK(contains(suite.run("gander report bench-results --json").out, R"("statuses":{"m":{"solved":6}})"));
  CHECK(tally(suite, "started") ==
        "a:2 a/easy/p1:1 a/easy/p2:2 a/easy/p3:1 b:1 b/easy/p1:1 b/easy/p2:1 b/easy/p3:1 ");
}

}  // namespace gander::cli
