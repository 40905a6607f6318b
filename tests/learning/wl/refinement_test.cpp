#include "learning/wl/refinement.hpp"

#include <doctest/doctest.h>

#include "learning/wl/palette.hpp"
#include "tests/learning/wl/reference.hpp"
#include "tests/support/brute_force.hpp"

namespace gander::learning {
namespace {

// A bipartite graph is what alternation needs. Other graphs have loops and parallel edges too.
GraphEdit random_edit(Random& random, const Graph& graph, bool bipartite, double removal) {
  GraphEdit edit;
  std::vector<Node> entities;
  graph.for_each_node([&](Node node) {
    if (random.chance(removal)) return edit.removed.push_back(node);
    if (random.chance(0.1)) edit.relabelled.push_back({node, random.below(2)});
    if (graph.side(node) == Side::entity) entities.push_back(node);
  });
  for (int left = random.between(0, 3); left > 0; --left) {
    const bool is_relation = bipartite && random.chance(0.7);
    edit.added.push_back({random.below(2), is_relation ? Side::relation : Side::entity});
    std::vector<Edge> edges;
    const uint32_t degree = entities.empty() || (bipartite && !is_relation) ? 0 : random.below(4);
    edges.reserve(degree);
    for (uint32_t number = 0; number < degree; ++number)
      edges.push_back({random.pick(entities), bipartite ? number : random.below(2)});
    edit.added_edges.push_back(edges);
  }
  return edit;
}

Graph random_graph(Random& random, bool bipartite) {
  Graph graph;
  for (int count = 0; count < 4; ++count) graph.add_node(random.below(2));
  for (int count = 0; count < 4 && !bipartite; ++count)
    graph.add_edge(Node{random.below(4)}, Node{random.below(4)}, random.below(2));
  for (int count = 0; count < 6; ++count) graph.apply(random_edit(random, graph, bipartite, 0));
  return graph;
}

std::vector<std::vector<Colour>> colours_of(const Refinement& refinement) {
  std::vector<std::vector<Colour>> rounds(refinement.options().rounds + 1);
  for (uint32_t round = 0; round < rounds.size(); ++round) {
    for (uint32_t node = 0; node < refinement.graph().id_bound(); ++node)
      rounds[round].push_back(refinement.colour(Node{node}, round));
  }
  return rounds;
}

// A colour's weight depends on the colour alone, so the table may grow while a refinement reads it.
void weigh_colours(const Graph& graph, const WlOptions& options, ColourWeights& weights) {
  for (const auto& round : test::plain_colours(graph, options)) {
    for (const Colour colour : round) {
      if (colour % 4 != 0) weights.emplace(colour, static_cast<int64_t>(colour % 2001) - 1000);
    }
  }
}

Graph cycles(std::initializer_list<uint32_t> lengths) {
  Graph graph;
  for (const uint32_t length : lengths) {
    const auto first = static_cast<uint32_t>(graph.id_bound());
    for (uint32_t node = 0; node < length; ++node) graph.add_node(0);
    for (uint32_t node = 0; node < length; ++node)
      graph.add_edge(Node{first + node}, Node{first + (node + 1) % length}, 0);
  }
  return graph;
}

TEST_CASE("incremental refinement equals full refinement along random edits") {
  for (uint64_t seed = 0; seed < test::seed_count(200); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const WlOptions options = test::wl_options_of(seed);
    const bool bipartite = options.alternate || seed % 3 == 0;
    Graph graph = random_graph(random, bipartite);
    ColourWeights weights;
    weigh_colours(graph, options, weights);
    Refinement refinement(graph, options, weights);
    for (int step = 0; step < 40; ++step) {
      const GraphEdit edit = random_edit(random, graph, bipartite, 0.1);
      Graph edited = graph;
      edited.apply(edit);
      weigh_colours(edited, options, weights);
      if (random.chance(0.8)) REQUIRE(refinement.probe(edit) == test::plain_score(edited, options, weights));
      if (random.chance(0.5)) refinement.commit(edit);
      REQUIRE(colours_of(refinement) == test::plain_colours(graph, options));
      REQUIRE(refinement.score() == test::plain_score(graph, options, weights));
    }
  }
}

TEST_CASE("colours tell apart what WL can, and nothing else") {
  const auto colour = [](Graph graph, const WlOptions& options) {
    const ColourWeights none;
    return Refinement(graph, options, none).colour(Node{0}, options.rounds);
  };
  CHECK(colour(cycles({6}), {4, true}) == colour(cycles({3, 3}), {4, true}));
  Graph chorded = cycles({6});
  chorded.add_edge(Node{2}, Node{4}, 0);
  CHECK(colour(chorded, {2, true}) == colour(cycles({6}), {2, true}));
  CHECK(colour(chorded, {3, true}) != colour(cycles({6}), {3, true}));
  CHECK(colour(chorded, {3, false}) == colour(cycles({6}), {3, false}));
}

TEST_CASE("an edit costs only the neighbourhood that it recolours") {
  const auto work = [](uint32_t length) {
    Graph graph = cycles({length});
    const ColourWeights none;
    Refinement refinement(graph, {3, true}, none);
    refinement.probe({.relabelled = {{Node{0}, 1}}});
    return refinement.work();
  };
  CHECK(work(20) == work(2000));
}

TEST_CASE("the definitions of a palette reproduce its colours, in any subset too") {
  for (uint64_t seed = 0; seed < test::seed_count(100); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const WlOptions options = test::wl_options_of(seed);
    Graph graph = random_graph(random, options.alternate);
    const ColourWeights none;
    Palette palette;
    palette.add_all(Refinement(graph, options, none));
    std::set<Colour> expected;
    for (const auto& round : test::plain_colours(graph, options)) expected.insert(round.begin(), round.end());
    expected.erase(kNoColour);
    REQUIRE(palette.size() == expected.size());
    for (const Colour colour : expected) REQUIRE(palette.find(colour) != Palette::kUnknown);

    std::vector<bool> wanted;
    while (wanted.size() < palette.size()) wanted.push_back(random.chance(0.2));
    std::vector<uint32_t> kept;
    const Palette part = palette.subset(wanted, kept);
    REQUIRE(part.size() == kept.size());
    for (uint32_t number = 0; number < part.size(); ++number)
      REQUIRE(part.colour(number) == palette.colour(kept[number]));
    for (uint32_t number = 0; number < palette.size(); ++number) {
      if (wanted[number]) REQUIRE(part.find(palette.colour(number)) != Palette::kUnknown);
    }
  }
}

}  // namespace
}  // namespace gander::learning
