#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "learning/graph/lists.hpp"
#include "learning/ramsey/board.hpp"

namespace gander::ramsey {

// The most vertices, up to those of the rules, among which the cliques are few enough to list.
uint32_t countable_vertices(Rules rules);

// Every clique of a board that is small enough.
struct CliqueList {
  explicit CliqueList(Rules rules);

  std::span<const Move> edges_of(size_t clique) const { return {&edges[clique * width], width}; }

  size_t width;
  size_t size = 0;
  Moves edges;
  learning::Grouped<uint32_t> through;  // The cliques that each edge is in.
};

// A board with counts of its open cliques, which a move updates. A clique is open to a player while the
// opponent owns none of its edges. Its gap is the number of edges that the player still lacks.
class OpenCliques {
 public:
  // The list must outlive this.
  explicit OpenCliques(const CliqueList& list, Rules rules);

  // Takes over a position of the same rules.
  void reset(const Board& board);
  void play(Move edge);

  const Board& board() const { return board_; }
  // For each edge, the number of such cliques through it. They are floats because that is how they are used.
  std::span<const float> counts(Player player, size_t gap) const {
    return {&counts_[row(player, gap) * edges_], edges_};
  }
  uint32_t total(Player player, size_t gap) const { return totals_[row(player, gap)]; }
  // What a move costs, in the units of `Budget`.
  uint64_t work_of_move() const {
    return (list_->through[0].size() * list_->width * 3 + counts_.size()) / 20;
  }

  // The clique heuristic, in which a clique weighs a fixed factor more with each edge that is owned.
  // These are the best free edges by the weight that they gain and deny, best first. A win comes alone, and
  // so does the block of a threat. Edges of equal weight are taken in a cycle that starts at `start`.
  void promising_moves(size_t limit, uint32_t start, Moves& moves) const;
  // The mover's share of all weight, from -1 to 1.
  float balance() const;

  // 1 if the mover wins at once, -1 if the mover has lost or faces two threats, and otherwise 0.
  int verdict() const;
  bool is_threatened() const { return total(other(board_.mover()), 1) > 0; }
  // Whether the game can only end in a draw.
  bool is_dead() const { return smallest_gap() > list_->width; }

 private:
  static constexpr uint16_t kClosed = UINT16_MAX;

  size_t row(Player player, size_t gap) const { return player * (list_->width + 1) + gap; }
  void take(Player player, Move edge);
  size_t smallest_gap() const;
  template <class Visit>
  void for_each_weight(const Visit& visit) const;

  const CliqueList* list_;
  Board board_;
  size_t edges_;
  std::vector<std::array<uint16_t, 2>> gaps_;
  std::vector<float> counts_;
  std::vector<uint32_t> totals_;
};

}  // namespace gander::ramsey
