#include <doctest/doctest.h>

#include "learning/gnn/engine.hpp"
#include "planner/api/gander.hpp"
#include "tests/support/sandbox.hpp"

namespace gander {

TEST_CASE("the training of a GNN resumes, and ends as if it had never stopped" *
          doctest::skip(!learning::is_built_with_libtorch())) {
  const test::Sandbox sandbox;
  TrainJob job{sandbox.write("domain.pddl", R"((define (domain lamps) (:predicates (lit ?l))
                 (:action on :parameters (?l) :effect (lit ?l)) (:action off :parameters (?l) :effect (not (lit ?l)))))"),
               {sandbox.write("task.pddl", R"((define (problem p) (:domain lamps) (:objects a b c)
                 (:init (lit a)) (:goal (and (lit a) (lit b) (lit c)))))")},
               sandbox.path("whole")};
  job.options.rounds = 1;
  job.options.settings.depth = 2;
  job.options.settings.choose_kind("gnn", "", 8, 50, "cpu");
  const auto progress_of = [&](const std::string& last_line) {
    StopSignal stop;
    std::string log;
    train(job, stop, {.on_progress = [&](const std::string& line) {
            log += line + "\n";
            if (line.find(last_line) != std::string::npos) stop.requested = true;
          }});
    return log;
  };
  CHECK(progress_of("never").find("network 2 of 2, update 10:") != std::string::npos);

  job.output = sandbox.path("resumed");
  progress_of("network 2 of 2, update 20:");
  REQUIRE(sandbox.has("resumed.checkpoints"));
  const std::string log = progress_of("never");
  CHECK(log.find("update 10:") == std::string::npos);
  CHECK(log.find("network 2 of 2, update 30:") != std::string::npos);
  CHECK(sandbox.read("resumed") == sandbox.read("whole"));
  CHECK(!sandbox.has("resumed.checkpoints"));
}

TEST_CASE("of very many tasks training solves a sample, and still saves a plan for each") {
  const test::Sandbox sandbox;
  TrainJob job{
      sandbox.write("domain.pddl", "(define (domain d) (:predicates (lit)) (:action on :effect (lit)))"),
      {},
      sandbox.path("model")};
  for (int number = 0; number < 230; ++number) {
    job.tasks.push_back(sandbox.write("p" + std::to_string(number),
                                      "(define (problem p) (:domain d) (:init) (:goal (lit)))"));
  }
  job.save_plans = sandbox.path("plans");
  job.options.rounds = 1;
  CHECK(train(job).value().report.labelled == 200);
  CHECK(std::distance(std::filesystem::directory_iterator(job.save_plans), {}) == 230);
}

}  // namespace gander
