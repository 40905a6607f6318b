#pragma once

#include <cstdint>
#include <memory>

#include "learning/ramsey/agent.hpp"

// The agents that look ahead with the clique heuristic.
namespace gander::ramsey {

struct SearchOptions {
  int64_t depth = 4;          // Of minimax, in moves of either player. At 0 it is the bare heuristic.
  int64_t simulations = 200;  // Of MCTS.
  // Roughly the most that a move may take. It is counted as work, so a seed gives the same game everywhere.
  double milliseconds = 10;
};

std::unique_ptr<Agent> make_minimax(Rules rules, const SearchOptions& options);
std::unique_ptr<Agent> make_mcts(Rules rules, const SearchOptions& options);

}  // namespace gander::ramsey
