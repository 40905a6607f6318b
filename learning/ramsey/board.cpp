#include "learning/ramsey/board.hpp"

#include <fmt/core.h>

#include <bit>

#include "base/error.hpp"
#include "base/hash.hpp"

namespace gander::ramsey {
namespace {

// Grows `clique` by `wanted` of the candidates, or gives 0. A clique that lies among one candidate's
// neighbours could take in that candidate, so only the other vertices are tried. That keeps large cliques
// cheap.
uint32_t grow(const std::array<uint32_t, kMaxVertices>& neighbours, uint32_t clique, uint32_t candidates,
              int wanted) {
  if (wanted == 0) return clique;
  if (candidates == 0 || (wanted > 2 && std::popcount(candidates) < wanted)) return 0;
  for (uint32_t left = candidates & ~neighbours[std::countr_zero(candidates)]; left != 0; left &= left - 1) {
    const int vertex = std::countr_zero(left);
    const uint32_t found =
        grow(neighbours, clique | 1U << vertex, candidates & neighbours[vertex], wanted - 1);
    if (found != 0) return found;
    candidates &= ~(1U << vertex);
  }
  return 0;
}

template <class Test>
Moves edges_where(const Rules& rules, const Test& test) {
  Moves edges;
  edges.reserve(rules.edges());
  for (uint32_t edge = 0; edge < rules.edges(); ++edge) {
    if (test(static_cast<Move>(edge))) edges.push_back(static_cast<Move>(edge));
  }
  return edges;
}

}  // namespace

Rules Rules::checked(int64_t vertices, int64_t clique) {
  if (vertices < 2 || vertices > kMaxVertices) {
    throw Error(ExitCode::bad_usage,
                fmt::format("a board has 2 to {} vertices, not {}", kMaxVertices, vertices));
  }
  if (clique < 2 || clique > vertices) {
    throw Error(ExitCode::bad_usage,
                fmt::format("a clique on this board has 2 to {} vertices, not {}", vertices, clique));
  }
  return {static_cast<uint32_t>(vertices), static_cast<uint32_t>(clique)};
}

std::string Rules::name() const {
  return fmt::format("K{} with {}", vertices, clique == 3 ? "triangles" : fmt::format("{}-cliques", clique));
}

std::string move_name(Move move) {
  return fmt::format("{}-{}", kEnds[move].low + 1, kEnds[move].high + 1);
}

Moves Board::free_edges() const {
  return edges_where(rules_, [&](Move edge) { return is_free(edge); });
}

Moves Board::edges_of(Player player) const {
  return edges_where(rules_, [&](Move edge) { return owns(player, edge); });
}

uint64_t Board::hash() const {
  uint64_t hash = mover_;
  for (uint32_t vertex = 0; vertex < rules_.vertices; ++vertex) {
    hash = combine(hash, uint64_t{neighbours(first, vertex)} << 32 | neighbours(second, vertex));
  }
  return hash;
}

uint32_t Board::clique_with(Player player, Move edge) const {
  const auto [low, high] = kEnds[edge];
  return grow(neighbours_[player], 1U << low | 1U << high, neighbours(player, low) & neighbours(player, high),
              static_cast<int>(rules_.clique) - 2);
}

void Board::give(Player player, Move edge) {
  const auto [low, high] = kEnds[edge];
  neighbours_[player][low] |= 1U << high;
  neighbours_[player][high] |= 1U << low;
  --free_edges_;
}

void Board::play(Move edge) {
  if (clique_with(mover_, edge) != 0) winner_ = mover_;
  give(mover_, edge);
  mover_ = other(mover_);
}

Board Board::after(Move edge) const {
  Board next = *this;
  next.play(edge);
  return next;
}

Board Board::restricted_to(std::span<const uint32_t> vertices) const {
  Board part({static_cast<uint32_t>(vertices.size()), rules_.clique});
  part.mover_ = mover_;
  for (const Move edge : part.free_edges()) {
    const Move original = edge_between(vertices[kEnds[edge].low], vertices[kEnds[edge].high]);
    if (!is_free(original)) part.give(owns(first, original) ? first : second, edge);
  }
  return part;
}

}  // namespace gander::ramsey
