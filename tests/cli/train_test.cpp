#include <doctest/doctest.h>

#include "learning/gnn/engine.hpp"
#include "tests/cli/runs.hpp"

namespace gander::test {
namespace {

const char* const kLampFiles = "lamps.pddl large.pddl";

std::string train_command(const std::string& options) {
  return "gander train lamps.pddl training --output model --rounds 1 " + options;
}

// Writes four tiny tasks in training/, and in large.pddl one with 2^39 states.
void write_lamp_tasks(const Sandbox& sandbox) {
  write_lamps(sandbox, 3, "(lit l0) (lit l2)", "training/p1.pddl");
  write_lamps(sandbox, 4, "(lit l1) (lit l2)", "training/p2.pddl");
  write_lamps(sandbox, 5, "(lit l0) (lit l1) (lit l3) (lit l4)", "training/p3.pddl");
  write_lamps(sandbox, 6, "(lit l0) (lit l1) (lit l2) (lit l3)", "training/p4.pddl");
  std::string lit;
  for (int lamp = 0; lamp < 40; ++lamp) lit += "(lit l" + std::to_string(lamp) + ")";
  write_lamps(sandbox, 40, lit, "large.pddl");
}

void check_model_solves(const Sandbox& sandbox, const std::string& files, const std::string& options = "") {
  output_of(sandbox, "gander plan " + files + " --model model --time-limit 60 " + options);
  output_of(sandbox, "gander validate " + files + " sas_plan");
}

// Plain greedy search has nothing to fall back on, so it shows that the model itself is of use.
TEST_CASE("a self-taught model of a domain with derived predicates guides greedy search on a larger task") {
  const Sandbox sandbox;
  write_lamp_tasks(sandbox);
  CHECK(mentions(output_of(sandbox, train_command("")), "4 of 4"));
  check_model_solves(sandbox, kLampFiles, "--search gbfs");
}

TEST_CASE("a model of each example domain solves a larger task, and is refused for another domain") {
  for (const benchmarks::Example& example : benchmarks::examples()) {
    INFO(std::string(example.name));
    const Sandbox sandbox;
    write_example(sandbox, example.name);
    output_of(sandbox,
              "gander train domain.pddl small.pddl --output model --rounds 1 --depth 1 --fit ranking");
    check_model_solves(sandbox, "domain.pddl large.pddl");
    write_lamps(sandbox, 3, "", "task.pddl");
    const Outcome outcome = sandbox.run("gander plan lamps.pddl task.pddl --model model");
    CHECK(outcome.exit_code == 31);
    CHECK(mentions(outcome.err, "another domain"));
  }
}

TEST_CASE("each way of training gives a model that records it and solves a larger task") {
  const Sandbox sandbox;
  write_lamp_tasks(sandbox);
  const std::initializer_list<std::pair<std::string, std::string>> cases{
      {"--preset paper", R"("wl":{"alternate":false,"multiset":true,"rounds":4})"},
      {"--fit svr --depth 1", R"("fit":"svr")"},
      {"--depth 2 --multiset", R"("multiset":true,"rounds":2})"}};
  for (const auto& [options, record] : cases) {
    INFO(std::string(options));
    CHECK(output_of(sandbox, train_command(options + " --json")).starts_with(R"({"status":"trained")"));
    CHECK(mentions(sandbox.read("model"), record));
    check_model_solves(sandbox, kLampFiles);
  }
}

TEST_CASE("each kind of GNN learns to guide greedy search on a larger task" *
          doctest::skip(!learning::is_built_with_libtorch())) {
  const Sandbox sandbox;
  write_lamp_tasks(sandbox);
  const std::initializer_list<std::pair<std::string, std::string>> cases{
      {"--updates 200", "width 32, max"},
      {"--updates 400 --fit regression --depth 1 --aggregation mean --width 16",
       "width 16, mean, regression"},
      {"--updates 300 --preset paper --aggregation mean", "depth 4, width 64, mean"}};
  for (const auto& [options, words] : cases) {
    INFO(std::string(options));
    const Outcome outcome = sandbox.run(train_command("--kind gnn --threads 1 --progress " + options));
    CHECK(mentions(outcome.out, words));
    CHECK(mentions(outcome.err, "validation error"));
    CHECK(!sandbox.has("model.checkpoints"));
    check_model_solves(sandbox, kLampFiles, "--search gbfs");
  }
  CHECK(mentions(output_of(sandbox, std::string("gander explain model ") + kLampFiles), "from the network"));
  CHECK(!mentions(output_of(sandbox, "ldd \"$(command -v gander)\""), "torch"));
}

TEST_CASE("options that do not suit the kind of model are refused") {
  const Sandbox sandbox;
  write_lamp_tasks(sandbox);
  for (const char* options :
       {"--width 8", "--kind gnn --fit svr", "--kind gnn --multiset", "--kind gnn --width 9999"})
    CHECK(sandbox.run(train_command(options)).exit_code == 36);
  CHECK(sandbox.run(train_command("--device cuda")).exit_code == 34);
}

TEST_CASE("the teacher's plans can be saved, and trained from") {
  const Sandbox sandbox;
  write_lamp_tasks(sandbox);
  output_of(sandbox, train_command("--depth 1 --save-plans plans"));
  output_of(
      sandbox,
      "for p in p1 p2 p3 p4; do gander validate lamps.pddl training/$p.pddl plans/$p.plan || exit; done");
  output_of(sandbox, "rm model && " + train_command("--depth 1 --plans plans"));
  check_model_solves(sandbox, kLampFiles);

  sandbox.write("plans/p2.plan", "");
  const Outcome refused = sandbox.run(train_command("--plans plans"));
  CHECK(refused.exit_code == 31);
  CHECK(mentions(refused.err, "p2.plan"));
}

TEST_CASE("the same seed gives the same model on any number of threads") {
  const Sandbox sandbox;
  write_lamp_tasks(sandbox);
  const std::string command = "gander train lamps.pddl training --rounds 2 --seed 5 ";
  output_of(sandbox, command + "--threads 1 --output one");
  output_of(sandbox, command + "--threads 3 --output three");
  CHECK(sandbox.read("one") == sandbox.read("three"));
}

TEST_CASE("train tells its failures apart by exit code, and leaves an older model alone") {
  const Sandbox sandbox;
  write_lamps(sandbox, 4, "(lit l0)", "odd.pddl");
  write_lamps(sandbox, 4, "(lit l9)", "faulty.pddl");
  write_lamps(sandbox, 60, "(lit l0)", "endless.pddl");
  sandbox.write("empty/notes.txt", "");
  sandbox.write("model", "older");
  const auto files = files_in(sandbox);
  const std::initializer_list<std::pair<std::string, int>> cases{
      {"odd.pddl --output model", 12},
      {"endless.pddl --output model --memory-limit 1", 22},
      {"endless.pddl --output model --time-limit 0.05", 23},
      {"odd.pddl faulty.pddl --output model", 31},
      {"odd.pddl --output absent/model", 35},
      {"odd.pddl --output odd.pddl", 36},
      {"odd.pddl --output model --plans empty", 36},
      {"odd.pddl --output model --depth 1000", 36},
      {"empty --output model", 36},
      {"absent --output model", 36},
      {"odd.pddl", 36}};
  for (const auto& [arguments, code] : cases) {
    const Outcome outcome = sandbox.run("gander train lamps.pddl " + arguments);
    INFO(std::string(arguments), "\n", outcome.out, outcome.err);
    CHECK(outcome.exit_code == code);
    CHECK(!outcome.err.empty());
    CHECK(files_in(sandbox) == files);
    CHECK(sandbox.read("model") == "older");
  }
}

TEST_CASE("a signal ends train: with 0 if it has written a model, and with no file otherwise") {
  for (const auto& [signal, code] : ending_signals()) {
    INFO(std::string(signal));
    const Sandbox sandbox;
    write_example(sandbox);
    write_lamps(sandbox, 60, "(lit l0)", "endless.pddl");
    auto files = files_in(sandbox);
    CHECK(
        run_until_signal(sandbox, "gander train lamps.pddl endless.pddl --output model", signal).exit_code ==
        code);
    CHECK(files_in(sandbox) == files);

    const Outcome done = run_until_signal(
        sandbox, "gander train domain.pddl small.pddl --output model --rounds 1000000", signal, "model");
    CHECK(done.exit_code == 0);
    CHECK(done.err.empty());
    files.insert("model");
    CHECK(files_in(sandbox) == files);
    check_model_solves(sandbox, "domain.pddl small.pddl");
  }
}

}  // namespace
}  // namespace gander::test
