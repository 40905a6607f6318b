#include <algorithm>
#include <deque>

#include "learning/ramsey/searcher.hpp"

namespace gander::ramsey {
namespace {

// Alpha-beta with iterative deepening over the most promising moves.
class Minimax : public Searcher {
 public:
  using Searcher::Searcher;

 private:
  static constexpr size_t kBreadth = 15;  // Every move on six vertices.
  static constexpr float kWin = 1000;

  struct Frame {
    OpenCliques position;
    Moves moves;
    Move best{};
  };

  Move search(const OpenCliques& root, Random& random) override {
    start_ = random.next();
    if (frames_.empty()) frames_.push_back({root});
    Frame& top = frames_.front();
    top.position = root;
    root.promising_moves(1, start_, top.moves);
    Move best = top.moves.front();
    for (int64_t depth = 1; depth <= std::min<int64_t>(options.depth, root.board().rules().edges());
         ++depth) {
      const float score = value(0, depth, -2 * kWin, 2 * kWin);
      // Where all moves lose, the last one that seemed to hold is the hardest to refute.
      if (budget.exhausted() || score < -1) break;
      best = top.best;
      if (score > 1) break;
    }
    return best;
  }

  float value(size_t ply, int64_t depth, float alpha, float beta) {
    if (frames_.size() == ply + 1) frames_.push_back(frames_.back());
    Frame& frame = frames_[ply];
    const OpenCliques& position = frame.position;
    if (const int verdict = position.verdict(); verdict != 0) return verdict * (kWin - ply);
    if (depth == 0 || position.is_dead() || budget.exhausted()) return position.balance();
    position.promising_moves(kBreadth, start_, frame.moves);
    for (const Move move : frame.moves) {
      OpenCliques& next = frames_[ply + 1].position;
      next = position;
      play(next, move);
      if (const float score = -value(ply + 1, depth - 1, -beta, -alpha); score > alpha) {
        alpha = score;
        frame.best = move;
      }
      if (alpha >= beta || budget.exhausted()) break;
    }
    return alpha;
  }

  std::deque<Frame> frames_;
  uint32_t start_ = 0;
};

}  // namespace

std::unique_ptr<Agent> make_minimax(Rules rules, const SearchOptions& options) {
  return make_focused(rules, [&](Rules seen) { return std::make_unique<Minimax>(seen, options); });
}

}  // namespace gander::ramsey
