#include "learning/ramsey/table.hpp"

#include <bit>
#include <numeric>
#include <ranges>

#include "learning/wl/rounds.hpp"

namespace gander::ramsey {
namespace {

class TableAgent : public QAgent {
 public:
  explicit TableAgent(const QTable& table) : table_(table) {}
  std::vector<float> values(const Board& board, std::span<const Move> moves) override {
    return table_.values(board, moves);
  }

 private:
  const QTable& table_;
};

// The WL key after one round only, of the positions that each move leads to. It costs next to nothing.
class DegreeKeys {
 public:
  explicit DegreeKeys(const Board& board) {
    for (uint32_t vertex = 0; vertex < board.rules().vertices; ++vertex) {
      const int movers = std::popcount(board.neighbours(board.mover(), vertex));
      const int others = std::popcount(board.neighbours(other(board.mover()), vertex));
      sum_ += combine(movers, others);
      gains_[vertex] = combine(movers + 1, others) - combine(movers, others);
    }
  }

  uint64_t after(Move move) const { return sum_ + gains_[kEnds[move].low] + gains_[kEnds[move].high]; }

 private:
  uint64_t sum_ = 0;
  std::array<uint64_t, kMaxVertices> gains_{};
};

}  // namespace

uint64_t wl_key(const Board& board) {
  constexpr int kRounds = 3;
  const uint32_t vertices = board.rules().vertices;
  thread_local learning::Adjacency adjacency;
  adjacency.clear();
  for (uint32_t vertex = 0; vertex < vertices; ++vertex) {
    for (const Player player : {first, second}) {
      for (uint32_t left = board.neighbours(player, vertex); left != 0; left &= left - 1)
        adjacency.add(std::countr_zero(left) * 2 + player);
    }
    adjacency.end_receiver();
  }
  std::array<learning::Colour, kMaxVertices> colours;
  colours.fill(learning::colour_of_label(0));
  for (int round = 0; round < kRounds; ++round) {
    const auto heard = colours;
    learning::refine_round(adjacency, 2, heard, std::span(heard).first(vertices), true, colours);
  }
  return std::accumulate(colours.begin(), colours.begin() + vertices, uint64_t{0});
}

uint64_t QTable::key(const Board& board, Move move) const {
  return has_wl_keys_ ? wl_key(board.after(move)) : combine(board.hash(), move);
}

float& QTable::enter(const Board& board, Move move) {
  if (has_wl_keys_) degree_keys_.insert(DegreeKeys(board).after(move));
  return entries_[key(board, move)];
}

std::vector<float> QTable::values(const Board& board, std::span<const Move> moves) const {
  std::vector<float> found;
  found.reserve(moves.size());
  const DegreeKeys degrees(board);
  for (const Move move : moves) {
    const bool may_be_known = !has_wl_keys_ || degree_keys_.contains(degrees.after(move));
    const auto entry = may_be_known ? entries_.find(key(board, move)) : entries_.end();
    found.push_back(entry == entries_.end() ? 0 : entry->second);
  }
  return found;
}

double QTable::learn(const Moves& game) {
  const size_t size_before = size();
  const std::vector<Step> steps = steps_of(game, settings_);
  double error = 0;
  for (const Step& step : std::views::reverse(steps)) {
    if (size_before >= kMaxEntries && !entries_.contains(key(step.state, step.action))) continue;
    const Moves replies = step.next.is_over() ? Moves() : step.next.free_edges();
    const float target = learning::rl::q_target(step, values(step.next, replies));
    float& value = enter(step.state, step.action);
    error += (target - value) * (target - value);
    value += static_cast<float>(settings_.alpha) * (target - value);
  }
  if (size() > size_before) {
    games_.push_back(game);
    moves_kept_ += game.size();
  }
  return error / static_cast<double>(steps.size());
}

size_t QTable::bytes() const {
  return entries_.bucket_count() * sizeof(*entries_.begin()) +
         degree_keys_.bucket_count() * sizeof(uint64_t) + games_.size() * sizeof(Moves) +
         moves_kept_ * sizeof(Move);
}

std::vector<float> QTable::values_along(const Moves& game) const {
  std::vector<float> found;
  Board board(settings_.rules);
  for (const Move move : game) {
    found.push_back(entries_.at(key(board, move)));
    board.play(move);
  }
  return found;
}

void QTable::restore(const Moves& game, std::span<const float> values) {
  Board board(settings_.rules);
  for (size_t index = 0; index < game.size(); board.play(game[index++]))
    enter(board, game[index]) = values[index];
  games_.push_back(game);
  moves_kept_ += game.size();
}

std::unique_ptr<QAgent> QTable::make_agent() const {
  return std::make_unique<TableAgent>(*this);
}

}  // namespace gander::ramsey
