#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include <memory>
#include <span>
#include <vector>

#include "base/hash.hpp"
#include "learning/ramsey/q_learning.hpp"

namespace gander::ramsey {

// The same for isomorphic positions, and for some others.
uint64_t wl_key(const Board& board);

// Q-values in a table, where what is missing counts 0. A plain key stands for a position and a move, and a WL
// key for the position after the move.
class QTable {
 public:
  static constexpr size_t kMaxEntries = 2'000'000;  // Past this, only entries that exist change.

  explicit QTable(Settings settings) : settings_(std::move(settings)) {}

  std::vector<float> values(const Board& board, std::span<const Move> moves) const;
  // Updates the entries of a game from its end back, and returns their mean squared error.
  double learn(const Moves& game);

  size_t size() const { return entries_.size(); }
  size_t bytes() const;

  // Every entry is that of a move in one of these games. So a file needs to hold only moves and values, no
  // keys.
  const std::vector<Moves>& games() const { return games_; }
  std::vector<float> values_along(const Moves& game) const;
  void restore(const Moves& game, std::span<const float> values);

  // The table must outlive it.
  std::unique_ptr<QAgent> make_agent() const;

 private:
  uint64_t key(const Board& board, Move move) const;
  float& enter(const Board& board, Move move);

  Settings settings_;
  bool has_wl_keys_ = settings_.keys == "wl";
  boost::unordered_flat_map<uint64_t, float, Prehashed> entries_;
  // The degrees in the positions that have WL keys. On a large board they rule out most moves before any
  // refinement.
  boost::unordered_flat_set<uint64_t, Prehashed> degree_keys_;
  std::vector<Moves> games_;
  size_t moves_kept_ = 0;
};

}  // namespace gander::ramsey
