#pragma once

#include <cstdint>
#include <optional>

#include "base/budget.hpp"
#include "learning/ramsey/agent.hpp"

// Tests an agent by all games against anyone.
namespace gander::ramsey {

struct Proof {
  bool is_complete = true;       // Otherwise a limit ended it with no counterexample.
  std::optional<Moves> failure;  // A whole game in which the agent fell short.
  size_t positions = 0;
  double games = 0;  // The distinct move sequences, if all went well.
  uint32_t longest_game = 0;

  bool holds() const { return is_complete && !failure; }
};

// Follows every reply of the opponent, and every move that the agent likes best, to the end of the game.
Proof check_all_games(Rules rules, Agent& agent, Player seat, bool accepts_draw, uint64_t seed,
                      const StopSignal& stop = {});

}  // namespace gander::ramsey
