#include <doctest/doctest.h>

#include <set>
#include <sstream>

#include "planner/explain/feature_table.hpp"
#include "planner/explain/reasons.hpp"
#include "planner/explain/wording.hpp"
#include "planner/training/feature_counter.hpp"
#include "tests/pddl/archive.hpp"
#include "tests/planner/explain/walk.hpp"

namespace gander::planner {
namespace {

using learning::SparseRow;

void for_each_table(FunctionRef<void(const Lesson&, const FeatureTable&)> check) {
  for (const benchmarks::Example& example : benchmarks::examples()) {
    for (uint32_t variant = 0; variant < 32; ++variant) {
      CAPTURE(example.name);
      CAPTURE(variant);
      const Lesson lesson = test::random_walk(example, 4, variant);
      FeatureTable table{lesson.task->domain, test::feature_variant(*lesson.task, variant)};
      table.add(lesson, {});
      check(lesson, table);
    }
  }
}

// Counts each state from scratch, and returns how many counts lie past the table's columns.
uint64_t check_rows(const Lesson& lesson, const FeatureTable& table, size_t first_row) {
  Budget budget;
  Vocabulary vocabulary = table.vocabulary;
  LiftedWorld world(*lesson.task, false);
  FeatureCounter counter(world, table.features, vocabulary, budget);
  std::vector<Flip> flips;
  uint64_t unknown = 0;
  Cost left = lesson.plan->cost;
  REQUIRE(table.rows.size() == first_row + lesson.plan->steps.size() + 1);
  for (size_t row = first_row; row < table.rows.size(); ++row) {
    if (row > first_row) {
      left -= world.try_step(lesson.plan->steps[row - first_row - 1], flips, budget).value();
      world.apply(flips);
    }
    SparseRow expected = counter.counts(budget);
    for (; !expected.empty() && expected.back().column >= table.columns(); expected.pop_back())
      unknown += expected.back().value;
    const auto entries = table.entries.begin();
    CHECK(SparseRow(entries + (row == 0 ? 0 : table.rows[row - 1].end), entries + table.rows[row].end) ==
          expected);
    CHECK(table.rows[row].cost_left == left);
  }
  return unknown;
}

}  // namespace

TEST_CASE("a feature table has the counts that training reads") {
  for_each_table(
      [](const Lesson& lesson, const FeatureTable& table) { CHECK(check_rows(lesson, table, 0) == 0); });
}

TEST_CASE("fixed columns leave out new colours, and count them") {
  for (const benchmarks::Example& example : benchmarks::examples()) {
    const Lesson small = test::random_walk(example, 1, 1);
    const Lesson large = test::random_walk(example, 8, 2);
    FeatureTable table{small.task->domain, {{}, {3, true, true}}};
    table.add(small, {});
    const auto [rows, columns] = std::pair(table.rows.size(), table.columns());
    table.has_fixed_columns = true;
    table.add(large, {});
    CHECK(table.columns() == columns);
    CHECK(table.unknown_colours > 0);
    CHECK(table.unknown_colours == check_rows(large, table, rows));
  }
}

TEST_CASE("no two columns have the same name") {
  for_each_table([](const Lesson&, const FeatureTable& table) {
    std::istringstream lines(format_names(table));
    std::set<std::string> names;
    for (std::string name; std::getline(lines, name);) names.insert(name);
    CHECK(names.size() == table.columns());
  });
}

TEST_CASE("the features that a step gains and loses add up to its change of score") {
  for_each_table([](const Lesson& lesson, const FeatureTable& table) {
    Random random(table.columns());
    const auto weight = [&] { return static_cast<int64_t>(random.below(200)) - 100; };
    HeuristicModel model{.features = table.features, .vocabulary = table.vocabulary};
    std::generate_n(std::back_inserter(model.colour_weights), table.vocabulary.palette.size(), weight);
    model.distance_weights.assign(table.features.distances.size(), {weight(), weight()});
    const Opening opening = explain_opening(*lesson.task, model, SIZE_MAX);
    CHECK(opening.steps.size() == opening.applicable);
    CHECK(std::ranges::is_sorted(opening.steps, {}, &FirstStep::change));
    for (const FirstStep& step : opening.steps) {
      int64_t sum = 0;
      for (const Term& term : step.terms) sum += term.worth();
      CHECK(sum == step.change);
    }
  });
}

TEST_CASE("features are worded in the domain's own names") {
  const test::Archive archive;
  const auto domain = pddl::parse_domain(archive.domain);
  const Place book_on{PredicateId{0}, 0};
  FeatureTable table{domain, {{}, {2, false, true}, {book_on}}};
  table.add({"", std::make_shared<pddl::Task>(pddl::parse_task(domain, archive.problem))}, {});
  const std::string names = format_names(table);
  for (const std::string_view name :
       {"0: steps of ?x from its goal (on ?x _)\n", "0: ?x has no route to its goal (on ?x _)\n",
        "0: unmet goal (read ?book)\n", "1: desk{(on ?book *)}\n",
        "2: (on ?book{(on * ?shelf), unmet goal (read *)} ?shelf{(on ?book *)})\n"}) {
    CHECK_MESSAGE(names.find(name) != std::string::npos, name);
  }
  const Place shelf{PredicateId{0}, 1};
  CHECK(describe(OrderRule{book_on, {PredicateId{2}, 0}}, *domain) == "achieve (on ?x _) before (read ?x)");
  CHECK(describe(OrderRule{shelf, shelf, {{PredicateId{1}, 1, 0}}}, *domain) ==
        "achieve (on _ ?x) before (on _ ?y) where (near ?y ?x)");
  CHECK(describe(std::vector<Support>{{"on", {1}}, {"near", {0}}}, *domain) ==
        " given (on _ $1) and (near $1 _)");
  CHECK(describe(Status{true, true, true, true}) == "waiting met negative goal");
}

}  // namespace gander::planner
