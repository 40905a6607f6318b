#include "learning/ramsey/model.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "base/files.hpp"
#include "learning/gnn/stored_weights.hpp"

namespace gander::ramsey {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Rules, vertices, clique)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Settings, kind, rules, keys, features, width, layers, discount, alpha,
                                   epsilon, epsilon_decay, batch, replay, target_every, follows_paper)

namespace {

using learning::expect;
using learning::Json;

constexpr std::string_view kModule = "ramsey";

void check(const Settings& settings) {
  const auto [vertices, clique] = settings.rules;
  expect(2 <= clique && clique <= vertices && vertices <= kMaxVertices, "its board is impossible");
  expect(std::ranges::count(learned_kinds(), settings.kind) == 1, "its kind of agent is unknown");
  expect(settings.keys == "wl" || settings.keys == "plain", "its kind of key is unknown");
  expect(settings.features == "cliques" || settings.features == "edges", "its features are unknown");
  expect(1 <= settings.width && settings.width <= Settings::kMaxWidth && 0 <= settings.layers &&
             settings.layers <= Settings::kMaxLayers,
         "its network has an impossible size");
}

void read_games(const Json& games, Rules rules, QTable& table) {
  for (const Json& entry : games) {
    Moves game;
    Board board(rules);
    for (const Json& number : entry.at("moves")) {
      expect(number >= 0 && number < rules.edges(), "a move is off the board");
      game.push_back(Move{number.get<uint16_t>()});
      expect(!board.is_over() && board.is_free(game.back()), "a move is illegal");
      board.play(game.back());
    }
    std::vector<float> values(game.size());
    learning::decode_floats(entry.at("values"), values);
    table.restore(game, values);
  }
}

}  // namespace

Model::Model(Settings chosen, uint64_t seed) : settings(std::move(chosen)), parameters(seed) {
  if (settings.is_table()) {
    table.emplace(settings);
  } else {
    network = make_network(settings, parameters);
  }
}

std::unique_ptr<Model> Model::read(const std::filesystem::path& path) {
  std::unique_ptr<Model> model;
  learning::open_model(read_file(path), path.string(), kModule, [&](const Json& content) {
    const auto stored = content.at("settings").get<Settings>();
    check(stored);
    model = std::make_unique<Model>(stored, 0);
    if (model->table) {
      read_games(content.at("games"), stored.rules, *model->table);
    } else {
      learning::weights_from_json(content.at("weights"), model->parameters);
    }
  });
  return model;
}

std::string Model::to_text(const learning::Regimen& regimen, uint64_t updates) const {
  Json content;
  content["settings"] = settings;
  content["training"] = {
      {"updates", updates}, {"rate", regimen.rate}, {"threads", regimen.threads}, {"seed", regimen.seed}};
  if (table) {
    Json& games = content["games"] = Json::array();
    for (const Moves& game : table->games())
      games.push_back({{"moves", game}, {"values", learning::encode_floats(table->values_along(game))}});
  } else {
    content["weights"] = learning::weights_to_json(parameters);
  }
  return learning::seal_model(kModule, std::move(content));
}

bool Model::can_play(Rules rules) const {
  return settings.is_graph_network() ? rules.clique == settings.rules.clique : rules == settings.rules;
}

std::unique_ptr<Agent> Model::make_agent(Rules rules) const {
  if (table) return table->make_agent();
  const auto make = [&](Rules seen) { return make_network_agent(*network, parameters, settings, seen); };
  if (settings.counts_cliques()) return make_focused(rules, make);
  return make(rules);
}

std::string describe(const Settings& settings) {
  return Json(settings).dump();
}

}  // namespace gander::ramsey
