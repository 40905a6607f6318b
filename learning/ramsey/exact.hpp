#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include <cstdint>
#include <optional>
#include <vector>

#include "learning/ramsey/agent.hpp"

namespace gander::ramsey {

// Perfect play: it wins as early as it can, and loses as late as it can.
class ExactSolver : public Agent {
 public:
  static constexpr uint32_t kMaxVertices = 8;

  struct Value {
    std::optional<Player> winner;
    uint32_t last_move = 0;  // Of a win, counting both players' moves from the empty board.
  };

  // Both throw `unsupported` for a larger board.
  static void check_size(Rules rules);
  explicit ExactSolver(Rules rules);

  Value solve(const Board& board);
  Moves best_moves(const Board& board, Random& random) override;

 private:
  struct Bounds {
    int8_t lower;
    int8_t upper;
  };
  struct Survey;

  Survey survey(uint32_t mine, uint32_t theirs) const;
  int search(uint32_t mine, uint32_t theirs, int alpha, int beta);
  int score(const Board& board);

  std::vector<uint32_t> cliques_;  // Sets of edges, as bits.
  boost::unordered_flat_map<uint64_t, Bounds> known_;
};

}  // namespace gander::ramsey
