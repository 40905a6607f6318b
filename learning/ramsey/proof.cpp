#include "learning/ramsey/proof.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>

#include "base/hash.hpp"

namespace gander::ramsey {
namespace {

class Prover {
 public:
  Prover(Agent& agent, Player seat, bool accepts_draw, uint64_t seed, const StopSignal& stop)
      : agent_(agent), seat_(seat), accepts_draw_(accepts_draw), random_(seed), stop_(stop) {}

  Proof run(Rules rules) {
    const double games = games_from(Board(rules), {});
    if (proof_.holds()) proof_.games = games;
    proof_.positions = known_.size();
    return proof_;
  }

 private:
  static constexpr size_t kMaxPositions = 10'000'000;

  double games_from(const Board& board, Fingerprint key) {
    if (board.is_over()) {
      proof_.longest_game = std::max(proof_.longest_game, board.moves_made());
      if (board.winner() ? board.winner() != seat_ : !accepts_draw_) proof_.failure = line_;
      return 1;
    }
    if (const auto entry = known_.find(key); entry != known_.end()) return entry->second;
    if (known_.size() >= kMaxPositions || stop_.raised()) {
      proof_.is_complete = false;
      return 0;
    }
    double games = 0;
    for (const Move move : board.mover() == seat_ ? agent_.best_moves(board, random_) : board.free_edges()) {
      Fingerprint next = key;
      next ^= Fingerprint::of(move * 2 + board.mover());
      line_.push_back(move);
      games += games_from(board.after(move), next);
      line_.pop_back();
      if (!proof_.holds()) break;
    }
    return known_[key] = games;
  }

  Agent& agent_;
  Player seat_;
  bool accepts_draw_;
  Random random_;
  const StopSignal& stop_;
  Proof proof_;
  Moves line_;
  boost::unordered_flat_map<Fingerprint, double, Prehashed> known_;
};

}  // namespace

Proof check_all_games(Rules rules, Agent& agent, Player seat, bool accepts_draw, uint64_t seed,
                      const StopSignal& stop) {
  return Prover(agent, seat, accepts_draw, seed, stop).run(rules);
}

}  // namespace gander::ramsey
