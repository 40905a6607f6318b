#include "learning/ramsey/search.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include "base/budget.hpp"
#include "learning/ramsey/cliques.hpp"

namespace gander::ramsey {
namespace {

// Sets up the position, and answers without search where there is no choice to make.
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

// UCB on a tree of the most promising moves, with rollouts that mostly follow the heuristic. Wins and losses
// that the tree proves are final, so a forced line needs no statistics.
class Mcts : public Searcher {
 public:
  using Searcher::Searcher;

 private:
  static constexpr size_t kBreadth = 8;
  static constexpr int kRolloutMoves = 6;
  static constexpr double kRandomRollout = 0.1;
  static constexpr float kExploration = 0.7F;

  // Results are for the player who made `move`.
  struct Node {
    Move move{};
    int proof = 0;  // 1 for a win and -1 for a loss.
    bool has_all_moves = false;
    uint32_t first_child = 0;
    uint32_t children = 0;
    float visits = 0;
    float sum = 0;
  };

  std::span<Node> children_of(size_t node) {
    return {&nodes_[nodes_[node].first_child], nodes_[node].children};
  }

  Move search(const OpenCliques& root, Random& random) override {
    nodes_.assign(1, {});
    expand(0, root, random);
    OpenCliques position = root;
    for (int64_t run = 0; run < options.simulations && nodes_[0].proof == 0 && !budget.exhausted(); ++run) {
      position = root;
      simulate(0, position, random);
    }
    const auto merit = [](const Node& node) { return std::pair(node.proof, node.visits + node.sum); };
    return std::ranges::max(children_of(0), {}, merit).move;
  }

  void expand(size_t node, const OpenCliques& position, Random& random) {
    position.promising_moves(kBreadth, random.next(), moves_);
    nodes_[node].has_all_moves = moves_.size() < kBreadth;
    nodes_[node].first_child = nodes_.size();
    nodes_[node].children = moves_.size();
    for (const Move move : moves_) nodes_.push_back({move});
  }

  size_t select(size_t node) {
    const float spread = kExploration * std::sqrt(std::log(nodes_[node].visits + 1));
    const auto bound = [&](const Node& child) {
      if (child.proof < 0) return -2.0F;
      return child.visits == 0 ? INFINITY : child.sum / child.visits + spread / std::sqrt(child.visits);
    };
    return &*std::ranges::max_element(children_of(node), {}, bound) - nodes_.data();
  }

  float simulate(size_t node, OpenCliques& position, Random& random) {
    if (nodes_[node].visits == 0) nodes_[node].proof = -position.verdict();
    auto result = static_cast<float>(nodes_[node].proof);
    if (nodes_[node].proof == 0 && !position.is_dead()) {
      const bool is_leaf = node != 0 && nodes_[node].visits == 0 && !position.is_threatened();
      result = -(is_leaf ? roll_out(position, random) : descend(node, position, random));
    }
    nodes_[node].visits += 1;
    nodes_[node].sum += result;
    return result;
  }

  float descend(size_t node, OpenCliques& position, Random& random) {
    if (nodes_[node].children == 0) expand(node, position, random);
    const size_t child = select(node);
    play(position, nodes_[child].move);
    const float result = simulate(child, position, random);
    const int best = std::ranges::max(children_of(node), {}, &Node::proof).proof;
    if (best > 0 || nodes_[node].has_all_moves) nodes_[node].proof = -best;
    return result;
  }

  // The result for the mover. A rollout that has not ended in time is scored by the heuristic.
  float roll_out(OpenCliques& position, Random& random) {
    float sign = 1;
    for (int made = 0;; ++made, sign = -sign) {
      if (const int verdict = position.verdict(); verdict != 0) return sign * static_cast<float>(verdict);
      const bool is_forced = position.is_threatened();
      if (position.is_dead() || (made >= kRolloutMoves && !is_forced)) return sign * position.balance();
      if (!is_forced && random.chance(kRandomRollout)) {
        moves_ = position.board().free_edges();
      } else {
        position.promising_moves(1, random.next(), moves_);
      }
      play(position, random.pick(moves_));
    }
  }

  std::vector<Node> nodes_;
  Moves moves_;
};

}  // namespace

std::unique_ptr<Agent> make_minimax(Rules rules, const SearchOptions& options) {
  return make_focused(rules, [&](Rules seen) { return std::make_unique<Minimax>(seen, options); });
}

std::unique_ptr<Agent> make_mcts(Rules rules, const SearchOptions& options) {
  return make_focused(rules, [&](Rules seen) { return std::make_unique<Mcts>(seen, options); });
}

}  // namespace gander::ramsey
