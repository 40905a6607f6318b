#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "planner/model/model.hpp"
#include "planner/training/feature_counter.hpp"
#include "tests/learning/wl/reference.hpp"
#include "tests/support/brute_force.hpp"

// Ways to move through the worlds of random tasks, and random models to score them with.
namespace gander::test {

using Flips = std::vector<planner::Flip>;

inline pddl::Task random_task(uint64_t seed) {
  Random random(seed);
  return RandomTask(random, TaskShape::of(seed)).make().parse();
}

inline BruteForce::Fact fact_of(const planner::LiftedWorld& world, planner::AtomId atom) {
  const planner::Tuple arguments = world.atoms().arguments(atom);
  return {world.atoms().predicate(atom), {arguments.begin(), arguments.end()}};
}

inline Flips reversed(Flips flips) {
  for (planner::Flip& flip : flips) flip = flip.reversed();
  return flips;
}

struct Move {
  pddl::Step step;
  Flips flips;  // With the derived ones.
  pddl::Cost cost = 0;
};

inline std::vector<Move> moves_of(planner::World& world, const planner::Successors& successors) {
  Budget budget;
  std::vector<Move> moves;
  for (size_t number = 0; number < successors.size(); ++number) {
    Flips flips(successors.flips[number].begin(), successors.flips[number].end());
    world.add_derived_flips(flips, budget);
    moves.push_back({world.step_of(successors.actions[number]), flips, successors.costs[number]});
  }
  return moves;
}

inline std::vector<Move> moves_of(planner::World& world) {
  Budget budget;
  planner::Successors successors;
  world.generate(successors, budget);
  return moves_of(world, successors);
}

// Takes random steps, and now and then takes one back, as a search does.
class Walk {
 public:
  Walk(planner::World& world, Random& random) : world_(world), random_(random) {}

  // The flips of the next step, for the caller to apply.
  Flips next() {
    const std::vector<Move> moves = moves_of(world_);
    if (!moves.empty() && (taken_.empty() || random_.chance(0.8)))
      return taken_.emplace_back(random_.pick(moves).flips);
    if (taken_.empty()) return {};
    Flips back = reversed(taken_.back());
    taken_.pop_back();
    return back;
  }

 private:
  planner::World& world_;
  Random& random_;
  std::vector<Flips> taken_;
};

struct Exploration {
  size_t states = 0;
  std::optional<pddl::Cost> optimal_cost;
};

// Dijkstra's algorithm over all states of a world, each held as the set of atoms that have flipped.
inline Exploration explore(planner::World& world) {
  using Difference = std::set<planner::AtomId>;
  Exploration result;
  std::set<Difference> closed;
  std::set<std::pair<pddl::Cost, Difference>> open{{0, {}}};
  while (!open.empty()) {
    const auto [cost, difference] = open.extract(open.begin()).value();
    if (!closed.insert(difference).second) continue;
    Flips there;
    for (const planner::AtomId atom : difference) there.emplace_back(atom, !world.holds(atom));
    world.apply(there);
    if (!result.optimal_cost && world.is_goal()) result.optimal_cost = cost;
    for (const Move& move : moves_of(world)) {
      Difference next = difference;
      for (const planner::Flip flip : move.flips) {
        if (next.erase(flip.atom()) == 0) next.insert(flip.atom());
      }
      open.emplace(cost + move.cost, std::move(next));
    }
    world.apply(reversed(there));
  }
  result.states = closed.size();
  return result;
}

inline std::vector<planner::OrderRule> random_order_rules(const planner::LiftedWorld& world, Random& random) {
  const std::vector<planner::Place> places = planner::goal_places(world);
  std::vector<planner::OrderRule> rules(places.empty() ? 0 : random.below(4));
  for (planner::OrderRule& rule : rules) {
    rule = {random.pick(places), random.pick(places)};
    const uint32_t link = random.below(world.domain().predicates.size());
    if (world.domain().predicates[link].is_static && world.domain().predicates[link].arity == 2)
      rule.link = {pddl::PredicateId{link}, 0, 1};
  }
  return rules;
}

inline planner::FeatureOptions random_features(const pddl::Task& task, Random& random) {
  const planner::LiftedWorld world(task);
  return {{random.chance(0.5), random.chance(0.7), random_order_rules(world, random), random.chance(0.6)},
          wl_options_of(random.next()),
          random.chance(0.7) ? planner::goal_places(world) : std::vector<planner::Place>()};
}

// A model that has met the colours of a short walk, and has random weights for them.
inline planner::HeuristicModel random_model(const pddl::Task& task, Random& random) {
  planner::HeuristicModel model{.features = random_features(task, random),
                                .typical_cost = 0.5 + random.uniform()};
  planner::LiftedWorld world(task);
  Budget budget;
  planner::FeatureCounter counter(world, model.features, model.vocabulary, budget);
  Walk walk(world, random);
  for (int step = 0; step < 8; ++step) {
    counter.counts(budget);
    world.apply(walk.next());
  }
  const auto weight = [&] { return random.between(-3 * planner::kWeightUnit, 3 * planner::kWeightUnit); };
  while (model.colour_weights.size() < model.vocabulary.palette.size())
    model.colour_weights.push_back(random.chance(0.2) ? 0 : weight());
  while (model.distance_weights.size() < model.features.distances.size())
    model.distance_weights.push_back({weight(), weight()});
  return model;
}

}  // namespace gander::test
