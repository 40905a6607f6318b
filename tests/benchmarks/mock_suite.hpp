#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

#include "benchmarks/suite/result.hpp"
#include "tests/support/sandbox.hpp"

namespace gander::test {

// A suite in the learning track's layout, whose tasks all have the one-step plan "(light)".
class MockSuite : public Sandbox {
 public:
  explicit MockSuite(const std::vector<std::string>& domains = {"lamp"}, int tasks = 1) {
    const std::string problem = "(define (problem dark) (:domain lamp) (:init) (:goal (lit)))";
    for (const std::string& domain : domains) {
      write("suite/" + domain + "/domain.pddl",
            "(define (domain lamp) (:predicates (lit) (warm))"
            " (:action light :parameters () :effect (lit)) (:action heat :parameters () :effect (warm)))");
      write("suite/" + domain + "/training/easy/p1.pddl", problem);
      for (int task = 1; task <= tasks; ++task) {
        write(fmt::format("suite/{}/testing/easy/p{}.pddl", domain, task), problem);
      }
    }
    // Waits until a condition holds, for 30 seconds at most.
    script("await", R"(for _ in {1..1500}; do eval "$1" && exit; sleep 0.02; done; exit 1)");
  }

  // A bash script that finds the sandbox's folder in $top, and can call `solve`.
  void script(const std::string& name, const std::string& body) const {
    const std::string start = "#!/bin/bash\ntop=$(dirname \"$0\")\nsolve() { echo '(light)' >sas_plan; }\n";
    permissions(write(name, start + body + '\n'), std::filesystem::perms::owner_all);
  }

  std::vector<benchmarks::Result> results() const {
    std::vector<benchmarks::Result> all;
    benchmarks::parse_results(read("bench-results/results.jsonl"), "results", 1,
                              [&](benchmarks::Result&& result) { all.push_back(std::move(result)); });
    return all;
  }
};

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace gander::test
