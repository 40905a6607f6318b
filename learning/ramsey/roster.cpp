#include "learning/ramsey/roster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/error.hpp"
#include "learning/ramsey/exact.hpp"
#include "learning/ramsey/model.hpp"

namespace gander::ramsey {
namespace {

namespace fs = std::filesystem;

Contestant from_model(const std::string& name, std::unique_ptr<Model> loaded) {
  const std::shared_ptr<const Model> model = std::move(loaded);
  return {name, model->settings.kind, [model](Rules rules) { return model->make_agent(rules); }};
}

// Shipped models are named KIND-VERTICES-CLIQUE.model. The nearest size of board is tried first.
Contestant from_shipped(const std::string& kind, Rules rules, const fs::path& folder) {
  std::vector<int> sizes(kMaxVertices);
  std::iota(sizes.begin(), sizes.end(), 1);
  std::ranges::stable_sort(sizes, {},
                           [&](int size) { return std::abs(size - static_cast<int>(rules.vertices)); });
  for (const int size : sizes) {
    const fs::path path = folder / fmt::format("{}-{}-{}.model", kind, size, rules.clique);
    if (std::error_code missing; !fs::exists(path, missing)) continue;
    if (auto model = Model::read(path); model->can_play(rules)) return from_model(kind, std::move(model));
  }
  throw Error(ExitCode::bad_usage,
              fmt::format("no shipped {0} model plays {1}. Train one, and give its file as the agent:\n"
                          "  gander ramsey train --agent {0} --vertices {2} --clique {3} --output my.model",
                          kind, rules.name(),
                          Settings{kind}.is_graph_network() ? countable_vertices(rules) : rules.vertices,
                          rules.clique));
}

}  // namespace

std::string agent_names() {
  std::string names = "random, minimax, exact, mcts, ";
  for (const std::string& kind : learned_kinds()) names += kind + ", ";
  return names + "best";
}

Contestant read_contestant(const std::string& name, Rules rules) {
  std::unique_ptr<Model> model = Model::read(name);
  if (!model->can_play(rules)) {
    throw Error(ExitCode::bad_input,
                fmt::format("{} was trained on {} and cannot play {}: it needs the same {}", name,
                            model->settings.rules.name(), rules.name(),
                            model->settings.is_graph_network() ? "size of clique" : "board"));
  }
  return from_model(name, std::move(model));
}

Contestant find_contestant(const std::string& name, Rules rules, const SearchOptions& search,
                           const fs::path& shipped) {
  std::string kind = name;
  if (name == "best") kind = rules.vertices <= ExactSolver::kMaxVertices ? "exact" : "mcts";
  if (kind == "random") return {name, kind, [](Rules) { return make_random_agent(); }};
  if (kind == "minimax") return {name, kind, [search](Rules board) { return make_minimax(board, search); }};
  if (kind == "mcts") return {name, kind, [search](Rules board) { return make_mcts(board, search); }};
  if (kind == "exact") {
    ExactSolver::check_size(rules);
    return {name, kind, [](Rules board) { return std::make_unique<ExactSolver>(board); }};
  }
  if (std::ranges::count(learned_kinds(), kind) > 0) return from_shipped(kind, rules, shipped);
  if (std::error_code missing; fs::exists(name, missing)) return read_contestant(name, rules);
  throw Error(
      ExitCode::bad_usage,
      fmt::format("\"{}\" is neither a model file nor an agent. The agents are: {}", name, agent_names()));
}

}  // namespace gander::ramsey
