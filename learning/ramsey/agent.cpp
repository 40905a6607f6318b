#include "learning/ramsey/agent.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "learning/ramsey/cliques.hpp"

namespace gander::ramsey {
namespace {

class RandomAgent : public Agent {
 public:
  Moves best_moves(const Board& board, Random& /*random*/) override { return board.free_edges(); }
};

std::vector<uint32_t> busiest_vertices(const Board& board, uint32_t count) {
  std::vector<uint32_t> vertices(board.rules().vertices);
  std::iota(vertices.begin(), vertices.end(), 0);
  std::ranges::stable_sort(vertices, std::greater(), [&](uint32_t vertex) {
    return std::max(std::popcount(board.neighbours(first, vertex)),
                    std::popcount(board.neighbours(second, vertex)));
  });
  vertices.resize(count);
  return vertices;
}

class FocusedAgent : public Agent {
 public:
  FocusedAgent(std::unique_ptr<Agent> inner, uint32_t vertices)
      : inner_(std::move(inner)), vertices_(vertices) {}

  Moves best_moves(const Board& board, Random& random) override {
    Moves moves = board.free_edges();
    for (const Player player : {board.mover(), other(board.mover())}) {
      for (const Move edge : moves) {
        if (board.clique_with(player, edge) != 0) return {edge};
      }
    }
    const std::vector<uint32_t> vertices = busiest_vertices(board, vertices_);
    const Board part = board.restricted_to(vertices);
    if (part.is_over()) return moves;
    moves = inner_->best_moves(part, random);
    for (Move& move : moves) move = edge_between(vertices[kEnds[move].low], vertices[kEnds[move].high]);
    return moves;
  }

 private:
  std::unique_ptr<Agent> inner_;
  uint32_t vertices_;
};

}  // namespace

std::unique_ptr<Agent> make_random_agent() {
  return std::make_unique<RandomAgent>();
}

std::unique_ptr<Agent> make_focused(Rules rules, const AgentMaker& make) {
  const uint32_t vertices = countable_vertices(rules);
  if (vertices == rules.vertices) return make(rules);
  return std::make_unique<FocusedAgent>(make({vertices, rules.clique}), vertices);
}

}  // namespace gander::ramsey
