#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <sstream>

#include "base/error.hpp"
#include "learning/graph/generators.hpp"
#include "learning/graph/line_scanner.hpp"
#include "learning/lcl/catalogue.hpp"
#include "learning/lcl/cells.hpp"
#include "learning/lcl/training.hpp"
#include "tests/support/sandbox.hpp"

namespace gander::learning::lcl {
namespace {

// The middle of an episode, with some agents decided and the others in random states.
struct Scene {
  Scene(const Design& design, uint64_t seed)
      : random(seed),
        graph(erdos_renyi(30, 0.2, random)),
        labelling(*design.problem, graph),
        frontier(labelling) {
    for (uint32_t agent = 0; agent < labelling.size(); ++agent) {
      if (random.chance(0.3)) labelling.set(agent, random.below(2));
    }
    frontier.shrink();
    frontier.deal(random);
    for (const Site site : {Site::vertex, Site::edge}) {
      const uint32_t states = site == frontier.site() ? design.first_final_state() : design.state_count(site);
      for (Frontier::Member& member : frontier.members(site)) member.state = random.below(states);
    }
  }

  Random random;
  EdgeList graph;
  Labelling labelling;
  Frontier frontier;
};

// What the agents see with uniform cells, taken from the whole graph, with nothing shared or left out.
Sight plain_sight(const Scene& scene, const Design& design) {
  Sight sight{std::vector<Look>(scene.graph.vertex_count + 1), std::vector<Look>(scene.graph.edges.size())};
  const bool has_palette = design.problem->palette != nullptr;
  const auto looks = [&](Site site) -> auto& {
    return site == Site::vertex ? sight.vertex_looks : sight.edge_looks;
  };
  for (uint32_t agent = 0; agent < scene.labelling.size(); ++agent) {
    looks(design.problem->site)[agent].state =
        design.first_final_state() + (has_palette ? 0 : scene.labelling[agent]);
  }
  for (const Site site : {Site::vertex, Site::edge}) {
    for (const auto& [id, draw, state] : scene.frontier.members(site)) {
      looks(site)[id] = {static_cast<uint16_t>(draw >> 20), static_cast<uint8_t>(state)};
    }
  }
  std::vector<uint32_t> edge_of;
  const Adjacency lists = scene.graph.to_adjacency(&edge_of);
  for (const Frontier::Member& vertex : scene.frontier.members(Site::vertex)) {
    sight.outlook_of.push_back(sight.own.size());
    sight.own.push_back(vertex.id);
    for (uint32_t arc = lists.starts[vertex.id]; arc < lists.starts[vertex.id + 1]; ++arc) {
      const bool is_hidden =
          design.problem->site == Site::edge && scene.labelling[edge_of[arc]] != kUndecided;
      sight.heard.add(is_hidden ? scene.graph.vertex_count : lists.senders[arc]);
      sight.over.push_back(edge_of[arc]);
    }
    sight.heard.end_receiver();
  }
  for (size_t place = 0; place < scene.frontier.links().size(); ++place) {
    const auto [one, other] = scene.frontier.links()[place];
    const uint32_t edge = scene.frontier.members(Site::edge)[place].id;
    sight.edge_looks[edge].clashes = has_palette && scene.frontier.offer(one) == scene.frontier.offer(other);
    // The ends are swapped, which must not matter.
    if (design.acts(Site::edge)) sight.edges.push_back({{{other, edge}, {one, edge}}});
  }
  return sight;
}

// Those of the vertices in their order, then those of the edges.
std::vector<float> scores_by_member(Policy& policy, const Sight& sight) {
  Scores scores;
  policy.score(sight, scores);
  std::vector<float> all;
  const size_t options = scores.outlooks.size() / sight.own.size();
  for (const uint32_t outlook : sight.outlook_of) {
    std::copy_n(scores.outlooks.begin() + outlook * options, options, std::back_inserter(all));
  }
  all.insert(all.end(), scores.edges.begin(), scores.edges.end());
  return all;
}

void randomise(Parameters& parameters, Random& random) {
  std::generate_n(parameters.edit(), parameters.values().size(), [&] { return random.uniform() - 0.5; });
}

// Reads one line of a rule table as a person would.
bool fits(const std::string& condition, WlRules::Seen seen, const WlRules& rules) {
  for (size_t message = 0; message < WlRules::kMessages; ++message) {
    const std::string opposite =
        ((seen >> message & 1) != 0 ? "no " : "") + std::string(rules.message_name(message));
    if ((", " + condition + ",").find(", " + opposite + ",") != std::string::npos) return false;
  }
  return true;
}

Validation best_after(Model& model, const Regimen& regimen, std::string* saved = nullptr) {
  const Curve curve = train(model, {.validation_graphs = 50}, regimen, [&](const std::string& text) {
    if (saved != nullptr) *saved = text;
  });
  return std::ranges::min(curve, {}, [](const CurvePoint& point) { return point.validation.error; })
      .validation;
}

}  // namespace

TEST_CASE("sharing outlooks, skipping final agents and working in chunks leave the network's scores alone") {
  for (const Problem* problem : kProblems) {
    for (const char* states : {"small", "large"}) {
      CAPTURE(problem->name);
      const Model model({.problem = problem, .states = states, .cells = "uniform"}, 1);
      const Scene scene(model.design(), 2);
      const auto in_chunks = model.agent_network()->make_policy(model.parameters(), "cpu", 3);
      const std::vector<float> fast = scores_by_member(*in_chunks, observe(scene.frontier, model.design()));
      const std::vector<float> plain =
          scores_by_member(*model.make_policy(), plain_sight(scene, model.design()));
      REQUIRE(fast.size() > 50);
      CHECK(std::ranges::equal(fast, plain,
                               [](float one, float other) { return std::abs(one - other) < 1e-4; }));
    }
  }
}

TEST_CASE("scaled cells keep the order of the draws, mark ties, and tell the extremes apart at any degree") {
  const Design design{&kMatching};
  Random random(3);
  for (const uint32_t leaves : {2, 20, 2000}) {
    const EdgeList star = barabasi_albert(leaves + 1, leaves, random);
    Labelling labelling(kMatching, star);
    Frontier frontier(labelling);
    int clear_winners = 0;
    for (int trial = 0; trial < 50; ++trial) {
      frontier.deal(random);
      const Sight sight = observe(frontier, design);
      std::vector<std::tuple<uint32_t, uint16_t, bool>> at_hub;
      std::array<int, kScaledLevels> counts{};
      for (uint32_t edge = 0; edge < leaves; ++edge) {
        const Look look = sight.edge_looks[sight.edges[edge][0].edge_look];
        at_hub.emplace_back(frontier.agents()[edge].draw, look.level, look.clashes);
        ++counts.at(look.level);
      }
      std::ranges::sort(at_hub);
      REQUIRE(std::ranges::is_sorted(at_hub, {}, [](auto& entry) { return std::get<1>(entry); }));
      REQUIRE(std::ranges::all_of(
          at_hub, [&](auto& entry) { return std::get<2>(entry) == (counts[std::get<1>(entry)] > 1); }));
      clear_winners += std::get<2>(at_hub.back()) ? 0 : 1;
    }
    CHECK(clear_winners > 25);
  }
}

TEST_CASE("a WL policy does what its rule table says") {
  for (const Problem* problem : {&kIndependentSet, &kEdgeCover}) {
    Model model({.problem = problem, .method = "wl"});
    Scene scene(model.design(), 4);
    randomise(model.parameters(), scene.random);
    const bool on_edges = problem->site == Site::edge;
    const Sight sight = observe(scene.frontier, model.design());
    const auto level = [&](size_t agent, size_t end) {
      return on_edges ? sight.edge_looks[sight.edges[agent][end].edge_look].level
                      : sight.vertex_looks[sight.own[sight.outlook_of[agent]]].level;
    };
    // What each agent sees at each end, by the definition.
    const std::vector<Frontier::Member> agents(scene.frontier.agents().begin(),
                                               scene.frontier.agents().end());
    std::vector<std::array<WlRules::Seen, 2>> seen(agents.size());
    const auto tell = [&](size_t agent, size_t end, size_t other, size_t other_end) {
      const auto order = level(other, other_end) <=> level(agent, end);
      seen[agent][end] |= order < 0 ? 4 : order == 0 ? 8 : 16;
    };
    const auto links = scene.frontier.links();
    const auto vertex_at = [&](size_t edge, size_t end) {
      return end == 0 ? links[edge].one : links[edge].other;
    };
    for (size_t half = 0; half < 2 * links.size(); ++half) {
      if (!on_edges) tell(vertex_at(half / 2, half % 2), 0, vertex_at(half / 2, 1 - half % 2), 0);
      for (size_t other = 0; on_edges && other < 2 * links.size(); ++other) {
        if (other != half && vertex_at(other / 2, other % 2) == vertex_at(half / 2, half % 2))
          tell(half / 2, half % 2, other / 2, other % 2);
      }
    }
    for (size_t half = 0; half < 2 * agents.size(); ++half) {
      const uint32_t vertex =
          scene.frontier.members(Site::vertex)[on_edges ? vertex_at(half / 2, half % 2) : half / 2].id;
      for (const Label label : {kOut, kIn})
        seen[half / 2][half % 2] |= scene.labelling.is_next_to(vertex, label) ? 1 << label : 0;
    }

    const WlRules& rules = *model.wl_rules();
    const std::string table = rule_table(rules, model.parameters());
    const size_t last_column = table.find("Then");
    const size_t middle_column = on_edges ? table.find("The other") : last_column;
    greedy_round(*model.make_policy(), model.design())(scene.frontier);
    for (size_t agent = 0; agent < agents.size(); ++agent) {
      std::istringstream lines(table.substr(table.find('\n') + 1));
      std::string line;
      while (std::getline(lines, line)) {
        const std::string one(trimmed(line.substr(0, middle_column)));
        const std::string other(trimmed(line.substr(middle_column, last_column - middle_column)));
        const auto applies = [&](size_t end) {
          return fits(one, seen[agent][end], rules) && fits(other, seen[agent][1 - end], rules);
        };
        if (applies(0) || (on_edges && applies(1))) break;
      }
      const Label label = scene.labelling[agents[agent].id];
      REQUIRE(line.substr(last_column) == (label == kUndecided ? "wait" : label == kIn ? "in" : "out"));
    }
  }
}

TEST_CASE("each agent is paid by its own verdict when its graph is done") {
  Batch batch;
  batch.add({2, {{0, 1}}}, Site::vertex);
  batch.add({3, {{0, 1}, {1, 2}}}, Site::vertex);
  Labelling labelling(kIndependentSet, batch.graph);
  for (const uint32_t agent : {0, 2}) labelling.set(agent, kIn);
  for (const uint32_t agent : {1, 3}) labelling.set(agent, kOut);
  const std::vector<uint32_t> last_moves{0, 1, 0, 1, 2};
  CHECK(rewards_of(labelling, batch, last_moves) ==
        rl::Series{{0, 0, 0, 0, 0}, {1, 1, 0, 0, 0}, {0, 0, 1, 1, -1}});
}

TEST_CASE("a WL policy learns from the verifier alone, and its file gives it back") {
  Model model({.problem = &kIndependentSet, .method = "wl"});
  std::string saved;
  CHECK(best_after(model, {.updates = 1500, .rate = 0.05, .validate_every = 500}, &saved)
            .details["graph_accuracy"] == 1);
  const test::Sandbox sandbox;
  const auto loaded = Model::read(sandbox.write("model", saved));
  CHECK(loaded->parameters().values() == model.parameters().values());
  CHECK(describe(loaded->design()) == "--problem mis --method wl");
}

TEST_CASE("networks learn from rewards and from Luby's labels" * doctest::skip(!is_built_with_libtorch())) {
  Model agents({.problem = &kVertexCover, .states = "large"});
  CHECK(best_after(agents, {.updates = 400, .rate = 0.005}).details["graph_accuracy"] > 0.9);

  Model baseline({.problem = &kMatching, .teacher = "guided", .width = 8});
  const Curve curve =
      train(baseline, {.batch = 4, .validation_graphs = 2},
            {.updates = 40, .rate = 0.01, .validate_every = 10}, [](const std::string& /*text*/) {});
  CHECK(curve.back().loss < curve.front().loss);
}

TEST_CASE("a network's gradient matches the change of its scores" *
          doctest::skip(!is_built_with_libtorch())) {
  Model model({.problem = &kMatching, .states = "large"}, 5);
  Scene scene(model.design(), 6);
  Sight sight = observe(scene.frontier, model.design());
  scene.frontier.deal(scene.random);
  sight.append(observe(scene.frontier, model.design()));
  const auto policy = model.make_policy();
  Scores slopes;
  policy->score(sight, slopes);
  std::vector<float> gradient(model.parameters().values().size());
  policy->add_gradient(sight, slopes, gradient);

  // These slopes are those of half the sum of the squared scores.
  const double length =
      std::sqrt(std::inner_product(gradient.begin(), gradient.end(), gradient.begin(), 0.0));
  const auto loss_after = [&](double step) {
    for (size_t place = 0; place < gradient.size(); ++place)
      model.parameters().edit()[place] += step * gradient[place] / length;
    Scores scores;
    policy->score(sight, scores);
    return (std::inner_product(scores.edges.begin(), scores.edges.end(), scores.edges.begin(), 0.0) +
            std::inner_product(scores.outlooks.begin(), scores.outlooks.end(), scores.outlooks.begin(),
                               0.0)) /
           2;
  };
  const double above = loss_after(1e-3);
  CHECK((above - loss_after(-2e-3)) / 2e-3 == doctest::Approx(length).epsilon(0.02));
}

TEST_CASE("designs whose parts do not go together are refused") {
  CHECK_THROWS_AS(Model({.problem = &kColouring, .teacher = "guided"}), Error);
  CHECK_THROWS_AS(Model({.problem = &kMatching, .method = "wl", .states = "large"}), Error);
  CHECK_THROWS_AS(Model({.problem = &kMatching, .layer = "gcn"}), Error);
  CHECK_THROWS_AS(Model({.problem = &kMatching, .width = 1'000'000}), Error);
}

}  // namespace gander::learning::lcl
