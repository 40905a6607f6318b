#include "planner/heuristics/wl_heuristic.hpp"

#include <doctest/doctest.h>
#include <boost/algorithm/string/replace.hpp>

#include "planner/model/model_file.hpp"
#include "tests/planner/walks.hpp"

namespace gander::test {
namespace {

using namespace planner;

Score score_afresh(LiftedWorld& world, const HeuristicModel& model) {
  learning::ColourWeights weights;
  for (uint32_t number = 0; number < model.colour_weights.size(); ++number)
    weights[model.vocabulary.palette.colour(number)] = model.colour_weights[number];
  Score score = plain_score(Ilg(world, model.features.graph).graph(), model.features.wl, weights);
  Budget budget;
  const GoalDistances distances(world, model.features.distances, budget);
  for (uint32_t atom = 0; atom < world.atom_count(); ++atom) {
    if (!world.holds(AtomId{atom})) continue;
    distances.for_each_measure(AtomId{atom}, [&](size_t place, pddl::ObjectId, int32_t steps) {
      const auto [per_step, no_route] = model.distance_weights[place];
      score += steps == GoalDistances::kNoRoute ? no_route : steps * per_step;
    });
  }
  return score;
}

TEST_CASE("incremental scores equal plain ones along random walks, also after a model is saved") {
  for (uint64_t seed = 0; seed < seed_count(200); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const pddl::Task task = random_task(seed);
    const HeuristicModel model = random_model(task, random);
    const std::string text = format_model({{{model}}}, *task.domain);
    const Model saved = parse_model(text, *task.domain);
    REQUIRE(format_model(saved, *task.domain) == text);
    REQUIRE(saved.members.at(0).heuristic.features == model.features);
    LiftedWorld world(task);
    Budget budget;
    WlHeuristic heuristic(world, model, budget);
    WlHeuristic reopened(world, saved.members[0].heuristic, budget);
    REQUIRE(reopened.price(7) == heuristic.price(7));
    Walk walk(world, random);
    for (int step = 0; step < 10; ++step) {
      const Flips flips = walk.next();
      const Score foreseen = heuristic.evaluate_after(flips, budget);
      world.apply(flips);
      REQUIRE(foreseen == score_afresh(world, model));
      // This one has several steps to catch up with.
      if (step % 3 == 2) REQUIRE(reopened.evaluate(budget) == foreseen);
    }
  }
}

TEST_CASE("feature counts change as foreseen, and with the weights they give the heuristic's score") {
  for (uint64_t seed = 0; seed < seed_count(150); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const pddl::Task task = random_task(seed);
    const HeuristicModel model = random_model(task, random);
    std::vector<double> weights;
    for (const auto [per_step, no_route] : model.distance_weights)
      weights.insert(weights.end(), {static_cast<double>(per_step), static_cast<double>(no_route)});
    weights.insert(weights.end(), model.colour_weights.begin(), model.colour_weights.end());
    LiftedWorld world(task);
    Budget budget;
    Vocabulary vocabulary = model.vocabulary;
    FeatureCounter counter(world, model.features, vocabulary, budget);
    WlHeuristic heuristic(world, model, budget);
    Walk walk(world, random);
    for (int step = 0; step < 8; ++step) {
      const learning::SparseRow before = counter.counts(budget);
      const Flips flips = walk.next();
      const learning::SparseRow change = counter.change(flips, budget);
      world.apply(flips);
      const learning::SparseRow after = counter.counts(budget);
      REQUIRE(learning::difference(after, before) == change);
      weights.resize(FeatureCounter::first_colour_column(model.features) + vocabulary.palette.size());
      REQUIRE(learning::dot(after, weights) == static_cast<double>(heuristic.evaluate(budget)));
    }
  }
}

// The new names sort the other way round.
std::string renamed(std::string text) {
  for (int object = 0; object < 10; ++object)
    boost::replace_all(text, "obj" + std::to_string(object), "thing" + std::to_string(9 - object));
  return text;
}

pddl::Task disguised(TaskText text, Random& random) {
  for (std::vector<std::string>* parts : {&text.objects, &text.init}) {
    random.shuffle(*parts);
    for (std::string& part : *parts) part = renamed(part);
  }
  text.goal = renamed(text.goal);
  return text.parse();
}

TEST_CASE("renaming and reordering objects changes no feature count") {
  for (uint64_t seed = 0; seed < seed_count(150); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const TaskText text = RandomTask(random, TaskShape::of(seed)).make();
    const pddl::Task task = text.parse();
    const pddl::Task other_task = disguised(text, random);
    const FeatureOptions features = random_features(task, random);
    LiftedWorld world(task);
    LiftedWorld other_world(other_task);
    Budget budget;
    Vocabulary vocabulary;
    FeatureCounter counter(world, features, vocabulary, budget);
    FeatureCounter other_counter(other_world, features, vocabulary, budget);
    for (int step = 0; step < 5; ++step) {
      REQUIRE(counter.counts(budget) == other_counter.counts(budget));
      const std::vector<Move> moves = moves_of(world);
      if (moves.empty()) break;
      const Move& move = random.pick(moves);
      const pddl::Plan same = pddl::parse_plan(other_task, renamed(pddl::format_step(task, move.step)));
      Flips flips;
      REQUIRE(other_world.try_step(same.at(0), flips, budget) == move.cost);
      other_world.apply(flips);
      world.apply(move.flips);
    }
  }
}

}  // namespace
}  // namespace gander::test
