#include "planner/training/examples.hpp"

#include <algorithm>

#include "base/random.hpp"
#include "planner/training/feature_counter.hpp"

namespace gander::planner {
namespace {

using learning::SparseRow;

constexpr size_t kMaxSiblingsOfSchema = 12;

double typical_cost(std::span<const Lesson> lessons) {
  double cost = 0;
  double steps = 0;
  for (const Lesson& lesson : lessons) {
    if (!lesson.plan) continue;
    cost += static_cast<double>(lesson.plan->cost);
    steps += static_cast<double>(lesson.plan->steps.size());
  }
  return cost > 0 ? std::max(cost / steps, 0.01) : 1;
}

void record(Examples::Rows& rows, SparseRow row, double steps = 1) {
  if (row.empty()) return;
  Examples::Tally& tally = rows[std::move(row)];
  ++tally.count;
  tally.steps += steps;
}

void mark_on_plans(Examples& examples, const SparseRow& row) {
  examples.is_on_plans.resize(examples.columns());
  for (const learning::Entry entry : row) examples.is_on_plans[entry.column] = true;
}

// A few of each schema, so that thousands of like actions do not crowd out the others.
std::vector<uint32_t> sample_siblings(const Successors& successors, size_t schemas, Random& random) {
  std::vector<uint32_t> numbers = first_variables(successors.size());
  random.shuffle(numbers);
  std::vector<size_t> counts(schemas);
  std::erase_if(numbers, [&](uint32_t number) {
    return ++counts[successors.actions[number][0]] > kMaxSiblingsOfSchema;
  });
  return numbers;
}

void add_plan(Examples& examples, const Lesson& lesson, Random& random, Budget& budget) {
  LiftedWorld world(*lesson.task);
  FeatureCounter counter(world, examples.features, examples.vocabulary, budget);
  mark_on_plans(examples, counter.counts(budget));
  Successors successors;
  std::vector<Flip> flips;
  std::vector<Flip> sibling_flips;
  for (const pddl::Step& step : lesson.plan->steps) {
    if (budget.exhausted()) return;
    const Cost cost = world.try_step(step, flips, budget).value();
    const SparseRow taken = counter.change(flips, budget);
    mark_on_plans(examples, taken);
    record(examples.taken, taken, steps_for(cost, examples.typical_cost));
    world.generate(successors, budget);
    for (const uint32_t number : sample_siblings(successors, world.domain().actions.size(), random)) {
      sibling_flips.assign(successors.flips[number].begin(), successors.flips[number].end());
      world.add_derived_flips(sibling_flips, budget);
      SparseRow passed_up = counter.change(sibling_flips, budget);
      record(examples.regrets, learning::difference(passed_up, taken));
      record(examples.passed_up, std::move(passed_up));
      budget.spend(100);
    }
    world.apply(flips);
  }
}

}  // namespace

size_t Examples::columns() const {
  return FeatureCounter::first_colour_column(features) + vocabulary.palette.size();
}

Examples ranking_examples(const FeatureOptions& features, std::span<const Lesson> lessons,
                          std::span<const Blunder> blunders, uint64_t seed, Budget& budget) {
  Examples examples{.features = features, .typical_cost = typical_cost(lessons)};
  Random random(seed);
  std::vector<Flip> flips;
  for (const Blunder& blunder : blunders) {
    LiftedWorld world(*blunder.task, false);
    FeatureCounter counter(world, features, examples.vocabulary, budget);
    world.try_step(blunder.step, flips, budget);
    record(examples.blunders, counter.change(flips, budget));
  }
  for (const Lesson& lesson : lessons) {
    if (lesson.plan && !budget.exhausted()) add_plan(examples, lesson, random, budget);
  }
  mark_on_plans(examples, {});
  return examples;
}

Examples regression_examples(const FeatureOptions& features, std::span<const Lesson> lessons,
                             Budget& budget) {
  Examples examples{.features = features, .typical_cost = typical_cost(lessons)};
  std::vector<Flip> flips;
  for (const Lesson& lesson : lessons) {
    if (!lesson.plan || budget.exhausted()) continue;
    LiftedWorld world(*lesson.task, false);
    FeatureCounter counter(world, features, examples.vocabulary, budget);
    Cost left = lesson.plan->cost;
    const auto add_state = [&] {
      examples.states.push_back(counter.counts(budget));
      examples.steps_left.push_back(static_cast<double>(left) / examples.typical_cost);
    };
    add_state();
    for (const pddl::Step& step : lesson.plan->steps) {
      left -= world.try_step(step, flips, budget).value();
      world.apply(flips);
      add_state();
    }
  }
  return examples;
}

}  // namespace gander::planner
