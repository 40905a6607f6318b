#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

// Two players colour the edges of a complete graph in turn. The first to own a clique of a given size wins.
namespace gander::ramsey {

inline constexpr uint32_t kMaxVertices = 32;

constexpr uint32_t pairs_of(uint32_t count) {
  return count * (count - 1) / 2;
}

struct Rules {
  uint32_t vertices = 6;
  uint32_t clique = 3;

  // Throws `bad_usage` unless 2 <= clique <= vertices <= kMaxVertices.
  static Rules checked(int64_t vertices, int64_t clique);

  uint32_t edges() const { return pairs_of(vertices); }
  uint32_t clique_edges() const { return pairs_of(clique); }
  std::string name() const;  // Such as "K6 with triangles".
  bool operator==(const Rules&) const = default;
};

// An edge. The numbering does not depend on the board: those of a smaller board come first.
enum Move : uint16_t {};
using Moves = std::vector<Move>;

constexpr Move edge_between(uint32_t one, uint32_t other) {
  return Move{static_cast<uint16_t>(one < other ? pairs_of(other) + one : pairs_of(one) + other)};
}

struct Ends {
  uint8_t low;
  uint8_t high;
};
inline constexpr auto kEnds = [] {
  std::array<Ends, pairs_of(kMaxVertices)> ends{};
  for (uint8_t high = 1; high < kMaxVertices; ++high) {
    for (uint8_t low = 0; low < high; ++low) ends[edge_between(low, high)] = {low, high};
  }
  return ends;
}();

// Such as "2-5". Users count vertices from 1.
std::string move_name(Move move);

enum Player : uint8_t { first, second };

constexpr Player other(Player player) {
  return player == first ? second : first;
}

constexpr const char* seat_name(Player player) {
  return player == first ? "first" : "second";
}

class Board {
 public:
  explicit Board(Rules rules) : rules_(rules), free_edges_(rules.edges()) {}

  const Rules& rules() const { return rules_; }
  Player mover() const { return mover_; }
  std::optional<Player> winner() const { return winner_; }
  bool is_over() const { return winner_ || free_edges_ == 0; }
  uint32_t moves_made() const { return rules_.edges() - free_edges_; }

  // A bit for each vertex that the player has joined to this one.
  uint32_t neighbours(Player player, uint32_t vertex) const { return neighbours_[player][vertex]; }
  bool owns(Player player, Move edge) const {
    return (neighbours(player, kEnds[edge].high) >> kEnds[edge].low & 1) != 0;
  }
  bool is_free(Move edge) const { return !owns(first, edge) && !owns(second, edge); }
  Moves free_edges() const;
  Moves edges_of(Player player) const;
  uint64_t hash() const;

  // The vertices of a clique that the player would own with this edge, as bits, or 0 if there is none.
  uint32_t clique_with(Player player, Move edge) const;

  // The edge must be free, and the game not over.
  void play(Move edge);
  Board after(Move edge) const;

  // The game on these vertices alone, numbered in this order, with the same player to move.
  Board restricted_to(std::span<const uint32_t> vertices) const;

  bool operator==(const Board&) const = default;

 private:
  void give(Player player, Move edge);

  Rules rules_;
  std::array<std::array<uint32_t, kMaxVertices>, 2> neighbours_{};
  uint32_t free_edges_;
  Player mover_ = first;
  std::optional<Player> winner_;
};

}  // namespace gander::ramsey
