#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "learning/ramsey/board.hpp"

namespace gander::ramsey {

inline const std::vector<std::string>& learned_kinds() {
  static const std::vector<std::string> kinds{"tql", "dqn", "gcn", "gat", "edgeconv"};
  return kinds;
}

// What a Q-learning agent is, and how it learns.
struct Settings {
  static constexpr int64_t kMaxWidth = 512;
  static constexpr int64_t kMaxLayers = 8;

  std::string kind = "gcn";
  Rules rules;

  std::string keys = "wl";           // Of a table: wl or plain.
  std::string features = "cliques";  // Of a graph network: cliques or edges.
  int64_t width = 16;
  int64_t layers = 2;  // Of message passing.

  double discount = 0.9;
  double alpha = 0.8;  // How far a table's entry moves towards its target.
  double epsilon = 1;
  double epsilon_decay = 1;  // The factor for each move played.
  int64_t batch = 32;
  int64_t replay = 20'000;
  int64_t target_every = 50;

  // The paper's way to learn: both seats explore at the full epsilon, a move's target is the best value at
  // the player's next turn, and a draw counts as a loss. Otherwise each seat draws its own rate for each
  // game, the target is minus the value of the best reply, found by double Q-learning, and a draw counts 0.
  bool follows_paper = false;

  static Settings of_paper() {
    return {.keys = "plain",
            .features = "edges",
            .layers = 3,
            .discount = 0.3,
            .epsilon = 0.5,
            .epsilon_decay = 0.99997,
            .follows_paper = true};
  }

  bool is_table() const { return kind == "tql"; }
  // Only such a network can play boards of other sizes.
  bool is_graph_network() const { return kind != "tql" && kind != "dqn"; }
  bool counts_cliques() const { return is_graph_network() && features == "cliques"; }
};

}  // namespace gander::ramsey
