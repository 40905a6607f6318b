#include "benchmarks/suite/suite.hpp"

#include <doctest/doctest.h>

#include "base/error.hpp"
#include "benchmarks/suite/filter.hpp"
#include "tests/benchmarks/mock_suite.hpp"

namespace gander::benchmarks {

TEST_CASE("the learning track's layout gives training tasks, test tasks, plans and reference costs") {
  const test::MockSuite sandbox({"b", "a"}, 10);
  sandbox.write("suite/solutions/upper_bounds.json", "\xEF\xBB\xBF{\"a/testing/easy/p2.pddl\": 7}\r\n");
  sandbox.write("suite/solutions/a/training/easy/p1.plan", "");
  sandbox.write("suite/a/testing/easy/._p1.pddl", "");
  CHECK(find_domains(sandbox.path("suite")).size() == 2);
  for (const char* folder : {"suite", "suite/a/"}) {
    const SuiteDomain domain = find_domains(sandbox.path(folder)).front();
    CHECK(domain.name == "a");
    CHECK(domain.training.size() == 1);
    REQUIRE(domain.testing.size() == 10);
    CHECK(domain.testing[1].name == "easy/p2");
    CHECK(domain.testing[1].reference_cost == 7);
    CHECK(!domain.testing[0].reference_cost);
    CHECK(equivalent(domain.training_plans, sandbox.path("suite/solutions/a/training/easy")));
  }
}

TEST_CASE("a plain folder pairs problems with their domain files") {
  for (const char* domain : {"domain.pddl", "DOMAIN.PDDL", "p1-big-domain.pddl", "p1-domain.pddl",
                             "domain_p1-big.pddl", "domain-p1-big.pddl"}) {
    const test::Sandbox sandbox;
    sandbox.write(std::string("d/") + domain, "");
    sandbox.write("d/p2-domain.pddl", "");
    sandbox.write("d/p1-big.pddl", "");
    const std::vector<SuiteTask> tasks = find_domains(sandbox.path()).front().testing;
    REQUIRE(tasks.size() == 1);
    CHECK(tasks[0].name == "p1-big");
    CHECK(tasks[0].domain_file.filename() == domain);
  }
}

TEST_CASE("a suite that cannot be used is refused with the place") {
  const test::Sandbox sandbox;
  CHECK_THROWS_WITH_AS(find_domains(sandbox.path("absent")), doctest::Contains("absent: No such"), Error);
  CHECK_THROWS_WITH_AS(find_domains(sandbox.path()), doctest::Contains("holds no domain"), Error);
  sandbox.write("d/p1.pddl", "");
  CHECK_THROWS_WITH_AS(find_domains(sandbox.path()), doctest::Contains("p1.pddl has no domain"), Error);
  sandbox.write("solutions/upper_bounds.json", "{\n,");
  CHECK_THROWS_WITH_AS(find_domains(sandbox.path()), doctest::Contains("line 2"), Error);
}

TEST_CASE("the public suites are read whole" * doctest::skip(test::data_folder().empty())) {
  size_t with_cost = 0;
  for (const SuiteDomain& domain : find_domains(test::data_folder() / "ipc23lt")) {
    CHECK(!domain.training_plans.empty());
    for (const SuiteTask& task : domain.testing) with_cost += task.reference_cost ? 1 : 0;
  }
  CHECK(with_cost == 900);
  size_t tasks = 0;
  for (const SuiteDomain& domain : find_domains(test::data_folder() / "classical"))
    tasks += domain.testing.size();
  CHECK(tasks == 135);
}

TEST_CASE("filters match whole parts of names") {
  Filter sample({.skip_domains = {"b*"}, .tasks = {"p04, p1?", "a/hard/*"}, .skip_tasks = {"easy/p11"}});
  CHECK(sample.keeps("a", "easy/p04"));
  CHECK(sample.keeps("a", "hard/p30"));
  CHECK(!sample.keeps("c", "hard/p30"));
  CHECK(!sample.keeps("a", "easy/xp04"));
  CHECK(!sample.keeps("a", "easy/p11"));
  CHECK(!sample.keeps("big", "easy/p04"));
  CHECK_NOTHROW(sample.check_matches());

  Filter typo({.domains = {"a,nothing"}});
  CHECK(typo.keeps("a", "p"));
  CHECK_THROWS_WITH_AS(typo.check_matches(), "no domain matches nothing", Error);
}

}  // namespace gander::benchmarks
