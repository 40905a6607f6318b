#pragma once

#include "base/random.hpp"
#include "benchmarks/examples/examples.hpp"
#include "pddl/reader.hpp"
#include "planner/ilg/goal_distances.hpp"
#include "planner/model/model.hpp"
#include "planner/training/lesson.hpp"

namespace gander::test {

// A generated task, with a random walk where its plan would be.
inline planner::Lesson random_walk(const benchmarks::Example& example, int size, uint64_t seed) {
  planner::Lesson lesson{
      "walk", std::make_shared<pddl::Task>(
                  pddl::parse_task(pddl::parse_domain(example.domain), generate_task(example, size, seed)))};
  planner::LiftedWorld world(*lesson.task, false);
  planner::Successors successors;
  planner::PricedPlan& walk = lesson.plan.emplace();
  Random random(seed);
  Budget budget;
  for (world.generate(successors, budget); successors.size() > 0 && walk.steps.size() < 25;
       world.generate(successors, budget)) {
    const size_t choice = random.below(successors.size());
    walk.steps.push_back(world.step_of(successors.actions[choice]));
    walk.cost += successors.costs[choice];
    world.apply(successors.flips[choice]);
  }
  return lesson;
}

// Each bit of `variant`, up to 32, switches one option.
inline planner::FeatureOptions feature_variant(const pddl::Task& task, uint32_t variant) {
  const auto bit = [&](int number) { return (variant >> number & 1) != 0; };
  planner::FeatureOptions options{{bit(0), bit(1)}, {variant % 5, bit(2), bit(3)}};
  if (bit(4)) {
    const planner::LiftedWorld world(task, false);
    options.distances = planner::GoalDistances::candidate_places(world);
    const planner::Place last = goal_places(world).back();
    options.graph.supports = true;
    options.graph.order_rules = {{goal_places(world).front(), last}};
  }
  return options;
}

}  // namespace gander::test
