#pragma once

#include <functional>
#include <memory>

#include "base/random.hpp"
#include "learning/ramsey/board.hpp"

namespace gander::ramsey {

// Plays by one set of rules, on one thread. Its choice depends only on the position and on `random`.
class Agent {
 public:
  virtual ~Agent() = default;

  // The moves that it likes equally well, at least one. The game must not be over.
  virtual Moves best_moves(const Board& board, Random& random) = 0;

  Move choose(const Board& board, Random& random) { return random.pick(best_moves(board, random)); }
};

using AgentMaker = std::function<std::unique_ptr<Agent>(Rules)>;

std::unique_ptr<Agent> make_random_agent();

// For agents that count cliques. Where there are too many, the result wins or blocks anywhere on the board,
// and otherwise asks an agent that sees only the busiest vertices.
std::unique_ptr<Agent> make_focused(Rules rules, const AgentMaker& make);

}  // namespace gander::ramsey
