#include <algorithm>
#include <cmath>
#include <utility>

#include "learning/ramsey/searcher.hpp"

namespace gander::ramsey {
namespace {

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

std::unique_ptr<Agent> make_mcts(Rules rules, const SearchOptions& options) {
  return make_focused(rules, [&](Rules seen) { return std::make_unique<Mcts>(seen, options); });
}

}  // namespace gander::ramsey
