#pragma once

#include <algorithm>

#include "base/budget.hpp"
#include "learning/ramsey/cliques.hpp"
#include "learning/ramsey/search.hpp"

namespace gander::ramsey {

// What minimax and MCTS share. It sets up the position, and answers without search where there is no choice
// to make.
class Searcher : public Agent {
 public:
  Searcher(Rules rules, const SearchOptions& options) : options(options), list_(rules), root_(list_, rules) {}

  Moves best_moves(const Board& board, Random& random) final {
    root_.reset(board);
    if (root_.is_dead()) return board.free_edges();
    Moves moves;
    root_.promising_moves(2, random.next(), moves);
    if (moves.size() == 1) return moves;
    budget = Budget(static_cast<uint64_t>(std::min(options.milliseconds, 1e9) * Budget::kPerSecond / 1000));
    return {search(root_, random)};
  }

 protected:
  virtual Move search(const OpenCliques& root, Random& random) = 0;

  void play(OpenCliques& position, Move move) {
    position.play(move);
    budget.spend(position.work_of_move() + 10);
  }

  SearchOptions options;
  Budget budget;

 private:
  CliqueList list_;
  OpenCliques root_;
};

}  // namespace gander::ramsey
