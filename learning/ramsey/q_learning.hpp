#pragma once

#include <span>
#include <vector>

#include "learning/ramsey/agent.hpp"
#include "learning/ramsey/settings.hpp"
#include "learning/rl/replay.hpp"

namespace gander::ramsey {

// Plays the move of the highest value, with no search.
class QAgent : public Agent {
 public:
  // For the mover, and for each of the moves.
  virtual std::vector<float> values(const Board& board, std::span<const Move> moves) = 0;

  Moves best_moves(const Board& board, Random& random) final;
};

using Step = learning::rl::Transition<Board, Move>;

// One game of the agent against itself, with exploration. Epsilon has decayed over `moves_so_far`.
Moves play_itself(QAgent& agent, const Settings& settings, double moves_so_far, Random& random);

// What there is to learn from a whole game: one step for each move. Only its end is rewarded.
std::vector<Step> steps_of(const Moves& game, const Settings& settings);

}  // namespace gander::ramsey
