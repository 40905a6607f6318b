#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "learning/gnn/training.hpp"
#include "learning/ramsey/network.hpp"
#include "learning/ramsey/table.hpp"

namespace gander::ramsey {

// What a Q-learning agent knows: a table, or a network with its weights.
struct Model {
  // An untrained one. The seed draws its weights.
  Model(Settings chosen, uint64_t seed);

  // Both throw `bad_input` for a damaged file or one of another module.
  static std::unique_ptr<Model> parse(std::string_view text, std::string_view source);
  static std::unique_ptr<Model> read(const std::filesystem::path& path);
  // The file, which also records the regimen and how many updates these values have had.
  std::string to_text(const learning::Regimen& regimen, uint64_t updates) const;

  bool can_play(Rules rules) const;
  // The model must outlive it.
  std::unique_ptr<Agent> make_agent(Rules rules) const;

  Settings settings;
  std::optional<QTable> table;
  learning::Parameters parameters;
  std::unique_ptr<QNetwork> network;
};

// All the settings, on one line.
std::string describe(const Settings& settings);

}  // namespace gander::ramsey
