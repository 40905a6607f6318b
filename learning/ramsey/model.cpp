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
using learning::whole_number;

constexpr std::string_view kModule = "ramsey";

Settings read_settings(const Json& json) {
  const int64_t vertices =
      whole_number(json.at("rules").at("vertices"), 2, kMaxVertices, "its board is impossible");
  whole_number(json["rules"].at("clique"), 2, vertices, "its board is impossible");
  whole_number(json.at("width"), 1, Settings::kMaxWidth, "its network has an impossible size");
  whole_number(json.at("layers"), 0, Settings::kMaxLayers, "its network has an impossible size");
  for (const char* name : {"batch", "replay", "target_every"})
    whole_number(json.at(name), 0, INT64_MAX, "its way to learn is impossible");
  auto settings = json.get<Settings>();
  expect(std::ranges::count(learned_kinds(), settings.kind) == 1, "its kind of agent is unknown");
  expect(settings.keys == "wl" || settings.keys == "plain", "its kind of key is unknown");
  expect(settings.features == "cliques" || settings.features == "edges", "its features are unknown");
  return settings;
}

void read_games(const Json& games, Rules rules, QTable& table) {
  for (const Json& entry : games) {
    Moves game;
    Board board(rules);
    for (const Json& number : entry.at("moves")) {
      game.push_back(
          static_cast<Move>(whole_number(number, 0, rules.edges() - 1, "a move is off the board")));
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

std::unique_ptr<Model> Model::parse(std::string_view text, std::string_view source) {
  std::unique_ptr<Model> model;
  learning::open_model(text, source, kModule, [&](const Json& content) {
    const Settings stored = read_settings(content.at("settings"));
    model = std::make_unique<Model>(stored, 0);
    if (model->table) {
      read_games(content.at("games"), stored.rules, *model->table);
    } else {
      learning::weights_from_json(content.at("weights"), model->parameters);
    }
  });
  return model;
}

std::unique_ptr<Model> Model::read(const std::filesystem::path& path) {
  return parse(read_file(path), path.string());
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
