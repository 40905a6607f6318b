#include "planner/ilg/ilg.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "planner/ilg/goal_distances.hpp"
#include "tests/planner/walks.hpp"

namespace gander::test {
namespace {

using namespace planner;

// Each node as its label and then its arguments.
using Picture = std::multiset<std::vector<uint64_t>>;

Picture picture_of(const learning::Graph& graph) {
  Picture picture;
  graph.for_each_node([&](learning::Node node) {
    std::vector<uint64_t> entry{graph.label(node)};
    if (graph.side(node) == learning::Side::relation) {
      entry.resize(1 + graph.edges(node).size());
      for (const learning::Edge edge : graph.edges(node)) entry.at(1 + edge.label) = edge.neighbour;
    }
    picture.insert(entry);
  });
  return picture;
}

// The graph as its definition gives it.
Picture expected_picture(const LiftedWorld& world, const IlgOptions& options) {
  const Ilg fresh(world, options);
  Picture picture;
  for (uint32_t object = 0; object < world.task().objects.size(); ++object)
    picture.insert({label_of(fresh.meaning(ObjectId{object}))});
  for (uint32_t number = 0; number < world.atom_count(); ++number) {
    const AtomId atom{number};
    const auto [predicate, arguments] = fact_of(world, atom);
    const bool is_hidden = world.domain().predicates[predicate].is_static &&
                           (!options.static_atoms || (options.kinds && arguments.size() == 1));
    const Meaning meaning = fresh.meaning(atom);
    if (is_hidden || (!world.holds(atom) && !meaning.status.is_goal)) continue;
    if (meaning.status.is_goal)
      REQUIRE(meaning.status.is_met == (world.holds(atom) != meaning.status.is_negated));
    std::vector<uint64_t> entry{label_of(meaning)};
    entry.insert(entry.end(), arguments.begin(), arguments.end());
    picture.insert(entry);
  }
  REQUIRE(picture_of(fresh.graph()) == picture);
  return picture;
}

TEST_CASE("a graph that follows a walk equals one built afresh") {
  for (uint64_t seed = 0; seed < seed_count(200); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const pddl::Task task = random_task(seed);
    const IlgOptions options = random_features(task, random).graph;
    LiftedWorld world(task);
    Ilg ilg(world, options);
    Walk walk(world, random);
    for (int step = 0; step < 10; ++step) {
      const Flips flips = walk.next();
      learning::Graph foreseen = ilg.graph();
      foreseen.apply(ilg.edit_for(flips));
      world.apply(flips);
      ilg.graph().apply(ilg.advance(flips));
      const Picture expected = expected_picture(world, options);
      REQUIRE(picture_of(ilg.graph()) == expected);
      REQUIRE(picture_of(foreseen) == expected);
    }
  }
}

using Relation = std::vector<std::vector<bool>>;

// Whether a chain of rules leads from one goal to another.
Relation goal_precedence(const LiftedWorld& world, const std::vector<OrderRule>& rules) {
  const std::vector<Flip>& goals = world.goal().literals();
  const BruteForce::State initial = BruteForce(world.task()).state();
  Relation before(goals.size(), std::vector<bool>(goals.size()));
  for (const OrderRule& rule : rules) {
    for (size_t pair = 0; pair < goals.size() * goals.size(); ++pair) {
      const auto first = fact_of(world, goals[pair / goals.size()].atom());
      const auto second = fact_of(world, goals[pair % goals.size()].atom());
      if (first == second || first.first != rule.earlier.predicate || second.first != rule.later.predicate)
        continue;
      const std::vector objects{first.second[rule.earlier.position], second.second[rule.later.position]};
      if (rule.link ? initial.contains({rule.link->predicate, objects}) : objects[0] == objects[1])
        before[pair / goals.size()][pair % goals.size()] = true;
    }
  }
  for (size_t middle = 0; middle < goals.size(); ++middle) {
    for (std::vector<bool>& row : before) {
      for (size_t last = 0; last < goals.size(); ++last)
        row[last] = row[last] || (row[middle] && before[middle][last]);
    }
  }
  return before;
}

TEST_CASE("a goal waits for any earlier one that is unmet, unless it is on or behind a cycle") {
  int waits = 0;
  for (uint64_t seed = 0; seed < seed_count(200); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    RandomTask generator(random, {.derived = false, .twins = 2});
    TaskText text = generator.make();
    text.goal = "(and" + generator.goal() + generator.goal() + text.goal + ")";
    const pddl::Task task = text.parse();
    const LiftedWorld world(task);
    const std::vector<OrderRule> rules = random_order_rules(world, random);
    const Relation before = goal_precedence(world, rules);
    std::vector<bool> is_met;
    for (const Flip goal : world.goal().literals())
      is_met.push_back(world.holds(goal.atom()) == goal.becomes_true());
    const auto is_waiting = [&](uint32_t goal) {
      bool waiting = false;
      for (size_t other = 0; other < before.size(); ++other) {
        if (before[other][goal] && before[other][other]) return false;
        waiting |= before[other][goal] && !is_met[other];
      }
      return waiting;
    };
    GoalOrder order(world, rules);
    for (int step = 0; step < 20 && !before.empty(); ++step) {
      const uint32_t toggled = random.below(before.size());
      std::vector<bool> was_waiting(before.size());
      for (uint32_t goal = 0; goal < before.size(); ++goal) was_waiting[goal] = is_waiting(goal);
      is_met[toggled].flip();
      std::vector<uint32_t> affected;
      order.toggle(toggled, affected);
      for (uint32_t goal = 0; goal < before.size(); ++goal) {
        REQUIRE(order.is_met(goal) == is_met[goal]);
        REQUIRE(order.is_waiting(goal) == is_waiting(goal));
        const bool has_changed = goal == toggled || was_waiting[goal] != is_waiting(goal);
        REQUIRE(std::ranges::count(affected, goal) == static_cast<int>(has_changed));
        waits += static_cast<int>(is_waiting(goal));
      }
    }
  }
  CHECK(waits > 500);
}

// An atom and the position in it of the object that moves.
using Stop = std::pair<BruteForce::Fact, uint32_t>;

struct Routes {
  BruteForce::State reachable;
  std::set<std::pair<Stop, Stop>> steps;
};

// For tasks whose preconditions are conjunctions of atoms, and whose effects have no conditions.
Routes relaxed_routes(const pddl::Task& task) {
  pddl::Domain domain = *task.domain;
  for (pddl::Action& action : domain.actions) {
    for (pddl::Effect& effect : action.effects)
      std::erase_if(effect.literals, [](const pddl::Literal& literal) { return !literal.positive; });
  }
  pddl::Task relaxed_task = task;
  relaxed_task.domain = std::make_shared<pddl::Domain>(domain);
  BruteForce relaxed(relaxed_task);
  Routes routes;
  while (std::exchange(routes.reachable, relaxed.state()) != relaxed.state()) {
    for (const pddl::Step& step : relaxed.steps()) relaxed.apply(step);
  }
  for (const pddl::Step& step : relaxed.steps()) {
    if (!relaxed.apply(step)) continue;
    std::vector<std::pair<pddl::Term, Stop>> added;
    std::vector<std::pair<pddl::Term, Stop>> deleted;
    for (const pddl::Effect& effect : task.domain->actions[step.action].effects) {
      for (const auto& [atom, positive] : effect.literals) {
        BruteForce::Fact fact{atom.predicate, {}};
        for (const pddl::Term term : atom.terms) fact.second.push_back(value_of(term, step.arguments));
        for (uint32_t position = 0; position < atom.terms.size() && routes.reachable.contains(fact);
             ++position)
          (positive ? added : deleted).push_back({atom.terms[position], {fact, position}});
      }
    }
    for (const auto& [term, from] : deleted) {
      for (const auto& [other, to] : added) {
        if (term == other) routes.steps.emplace(from, to);
      }
    }
  }
  return routes;
}

std::map<Stop, int32_t> expected_distances(const LiftedWorld& world, Place place, const Routes& routes) {
  std::map<ObjectId, std::vector<BruteForce::Fact>> goals;
  for (const Flip goal : world.goal().literals()) {
    const BruteForce::Fact fact = fact_of(world, goal.atom());
    if (goal.becomes_true() && fact.first == place.predicate)
      goals[fact.second[place.position]].push_back(fact);
  }
  std::map<Stop, int32_t> distances;
  for (const auto& [object, facts] : goals) {
    if (facts.size() == 1 && routes.reachable.contains(facts[0])) distances[{facts[0], place.position}] = 0;
  }
  for (size_t known = 0, distance = 0; std::exchange(known, distances.size()) != distances.size();
       ++distance) {
    for (const auto& [from, to] : routes.steps) {
      if (distances.contains(to) && distances[to] == static_cast<int32_t>(distance))
        distances.emplace(from, distance + 1);
    }
  }
  return distances;
}

TEST_CASE("goal distances are those of a plain search over an object's relaxed steps") {
  int far = 0;
  for (uint64_t seed = 0; seed < seed_count(1000); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    pddl::Task task = RandomTask(random, {.adl = false, .derived = false}).make().parse();
    const Routes routes = relaxed_routes(task);
    for (int left = routes.steps.empty() ? 0 : 2; left > 0; --left) {
      const auto& [predicate, objects] =
          std::next(routes.steps.begin(), random.below(routes.steps.size()))->second.first;
      pddl::Formula goal{.kind = pddl::Formula::Kind::atom, .atom = {PredicateId{predicate}}};
      for (const ObjectId object : objects) goal.atom.terms.push_back({false, object});
      task.goal = {.children = {task.goal, goal}};
    }
    LiftedWorld world(task);
    const std::vector<Place> places = goal_places(world);
    Budget budget;
    const GoalDistances distances(world, places, budget);
    for (size_t number = 0; number < places.size(); ++number) {
      const auto known = expected_distances(world, places[number], routes);
      for (const BruteForce::Fact& fact : routes.reachable) {
        std::multiset<int32_t> expected;
        for (uint32_t position = 0; position < fact.second.size(); ++position) {
          if (known.contains({fact, position})) expected.insert(known.at({fact, position}));
        }
        std::multiset<int32_t> found;
        distances.for_each_measure(world.intern(PredicateId{fact.first}, fact.second),
                                   [&](size_t place, pddl::ObjectId, int32_t steps) {
                                     if (place == number && steps != GoalDistances::kNoRoute)
                                       found.insert(steps);
                                   });
        REQUIRE(found == expected);
        far += static_cast<int>(found.upper_bound(1) != found.end());
      }
    }
  }
  CHECK(far > 20);
}

}  // namespace
}  // namespace gander::test
