#include "planner/heuristics/gnn_heuristic.hpp"

#include <doctest/doctest.h>

#include "learning/gnn/circuits.hpp"
#include "planner/model/model_file.hpp"
#include "tests/planner/walks.hpp"

namespace gander::test {
namespace {

using namespace planner;
using learning::Reduce;
using learning::RelationalNetwork;

// It knows the labels of a short walk, so a long one brings some that it does not.
HeuristicModel random_network_model(const pddl::Task& task, Random& random) {
  HeuristicModel model = random_model(task, random);
  const Reduce reduce = model.features.wl.multiset ? static_cast<Reduce>(random.below(3)) : Reduce::max;
  const RelationalNetwork::Shape shape{model.features.wl, random.chance(0.5) ? 16U : 5U, 1 + random.below(3),
                                       reduce, random.chance(0.5)};
  model.network =
      std::make_shared<RelationalNetwork>(shape, first_colours(model.vocabulary.palette), random.next());
  return model;
}

double score_of(const RelationalNetwork& network, const learning::Circuit& circuit) {
  const auto engine = make_engine(network.parameters());
  const RelationalNetwork::Pass pass = network.run(*engine, circuit);
  return values_of(pass.scores).back();
}

double forward_pass(const LiftedWorld& world, const HeuristicModel& model) {
  learning::GraphBatch batch;
  const Ilg ilg(world, model.features.graph);
  batch.add(ilg.graph());
  batch.add(ilg.graph());
  return score_of(*model.network, circuit_of(*model.network, batch));
}

TEST_CASE("cached scores equal the plain forward pass along long walks, with a tiny cache too") {
  for (uint64_t seed = 0; seed < seed_count(60); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const pddl::Task task = random_task(seed);
    const HeuristicModel model = random_network_model(task, random);
    const Model saved = parse_model(format_model({{{model}}}, *task.domain), *task.domain);
    LiftedWorld world(task);
    Budget budget;
    WlHeuristic linear(world, model, budget);
    GnnHeuristic roomy(world, model, budget);
    GnnHeuristic cramped(world, saved.members.at(0).heuristic, budget, "cpu", 1);
    GnnHeuristic lagging(world, model, budget, "cpu", 2000);
    Walk walk(world, random);
    for (int step = 0; step < 100; ++step) {
      const Flips flips = walk.next();
      const Score foreseen = roomy.evaluate_after(flips, budget);
      REQUIRE(cramped.evaluate_after(flips, budget) == foreseen);
      world.apply(flips);
      if (step % 3 == 2) REQUIRE(lagging.evaluate(budget) == foreseen);
      const double steps = static_cast<double>(foreseen - linear.evaluate(budget)) / kWeightUnit;
      REQUIRE(steps == doctest::Approx(forward_pass(world, model)).epsilon(2e-3));
    }
  }
}

TEST_CASE("the rows that training uses, one for each colour, give the score of the whole graph") {
  for (uint64_t seed = 0; seed < seed_count(60); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const pddl::Task task = random_task(seed);
    HeuristicModel model = random_network_model(task, random);
    LiftedWorld world(task);
    Budget budget;
    FeatureCounter counter(world, model.features, model.vocabulary, budget);
    const learning::SparseRow before = counter.counts(budget);
    world.apply(Walk(world, random).next());
    const learning::SparseRow after = counter.counts(budget);
    learning::PaletteCircuits circuits(*model.network, model.vocabulary.palette);
    const uint32_t first_column = FeatureCounter::first_colour_column(model.features);
    circuits.of(std::array{&before}, first_column);
    CHECK(score_of(*model.network, circuits.of(std::array{&before, &after}, first_column)) ==
          doctest::Approx(forward_pass(world, model)).epsilon(1e-3));
  }
}

TEST_CASE("a cache stays within its bound while ever new colours pass through it") {
  constexpr size_t kBound = 4000;
  learning::Graph graph;
  const learning::Node hub = graph.add_node(0);
  const learning::WlOptions wl{.rounds = 2, .multiset = true};
  const learning::ColourWeights none;
  learning::Refinement refinement(graph, wl, none);
  const RelationalNetwork network({wl, 16, 1, Reduce::sum}, {});
  learning::ColourCache cache(network, refinement, "cpu", kBound);
  learning::GraphEdit edit{.added = {{1, learning::Side::entity}}};
  edit.added_edges.add(hub, 0U);
  edit.added_edges.end_row();
  for (int leaves = 0; leaves < 300; ++leaves) {
    refinement.probe(edit);
    const double foreseen = cache.probed_score();
    refinement.commit(edit);
    cache.follow_commit();
    REQUIRE(cache.score() == foreseen);
    REQUIRE(cache.bytes() < kBound + 1000);
  }
}

}  // namespace
}  // namespace gander::test
