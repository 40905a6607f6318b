#include "benchmarks/report/scores.hpp"

#include <doctest/doctest.h>

#include "benchmarks/report/formats.hpp"
#include "tests/support/sandbox.hpp"

namespace gander::benchmarks {
namespace {

Result solved(const std::string& configuration, const std::string& task, double seconds, double cost) {
  return {configuration, "d", task, "solved", seconds, 1800, {}, {}, {}, cost};
}

Summary summarize_results(const std::vector<Result>& results) {
  const test::Sandbox sandbox;
  std::string text;
  for (const Result& result : results) text += format_result(result);
  return summarize(ResultTable({sandbox.write("results", text)}, {}, {}));
}

}  // namespace

TEST_CASE("quality and agile scores follow the competition") {
  std::vector<Result> results = {solved("a", "1", 0.5, 20),
                                 solved("a", "2", 42.426407, 5),
                                 solved("a", "3", 1801, 0),
                                 solved("b", "3", 1, 4),
                                 {"a", "d", "4", "a status of later releases", 1, 1800}};
  results[0].reference_cost = results[1].reference_cost = 10;
  const Summary summary = summarize_results(results);
  CHECK(summary.total.tasks == 4);
  CHECK(summary.total.scores[0].coverage == 3);
  CHECK(summary.total.scores[0].quality == doctest::Approx(0.5 + 1 + 1));
  CHECK(summary.total.scores[0].agile == doctest::Approx(1 + 0.5 + 0));
  CHECK(summary.total.scores[1].quality == 0);
  CHECK(summary.notes == std::vector<std::string>{"b has no result for 3 of the 4 tasks."});
}

TEST_CASE("an invalid plan zeroes the scores of its domain alone") {
  Result elsewhere = solved("a", "1", 1, 1);
  elsewhere.domain = "e";
  const Summary summary =
      summarize_results({solved("a", "1", 1, 1), {"a", "d", "2", "invalid", 1, 1800}, elsewhere});
  CHECK(summary.total.scores[0].coverage == 2);
  CHECK(summary.total.scores[0].quality == 1);
  CHECK(summary.total.scores[0].agile == 1);
  CHECK(summary.notes.size() == 1);
}

TEST_CASE("ratios are geometric means over the tasks that both solve") {
  std::vector<Result> results = {solved("a", "1", 1, 10), solved("b", "1", 2, 10), solved("a", "2", 1, 10),
                                 solved("b", "2", 8, 40), solved("a", "3", 99, 1)};
  results[0].evaluated = 600;
  results[1].evaluated = 100;
  results[0].search_seconds = 1;
  results[1].search_seconds = 0.5;
  const Comparison comparison = summarize_results(results).total.comparisons.at(0);
  CHECK(comparison.both_solve == 2);
  CHECK(*comparison.speedup.value() == doctest::Approx(4));
  CHECK(*comparison.cost.value() == doctest::Approx(0.5));
  CHECK(comparison.evaluation_rate.count() == 1);
  CHECK(*comparison.evaluation_rate.value() == doctest::Approx(3));
}

TEST_CASE("the page stays small for many results") {
  const test::Sandbox sandbox;
  std::string text;
  for (int task = 0; task < 10'000; ++task) {
    text += format_result(solved("a", std::to_string(task), 1 + task % 997, 1 + task % 89));
    text += format_result(solved("b", std::to_string(task), 1 + task % 101, 1 + task % 83));
  }
  const ResultTable table({sandbox.write("results", text)}, {}, {});
  const std::string page = format_html(table, summarize(table));
  CHECK(page.find("a (10000)") != std::string::npos);
  CHECK(page.size() < 1'000'000);
}

}  // namespace gander::benchmarks
