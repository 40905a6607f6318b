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
  return settings_.keys == "wl" ? wl_key(board.after(move)) : combine(board.hash(), move);
}

std::vector<uint64_t> QTable::keys_along(const Moves& game) const {
  std::vector<uint64_t> keys;
  Board board(settings_.rules);
  for (const Move move : game) {
    keys.push_back(key(board, move));
    board.play(move);
  }
  return keys;
}

std::vector<float> QTable::values(const Board& board, std::span<const Move> moves) const {
  std::vector<float> found;
  found.reserve(moves.size());
  for (const Move move : moves) {
    const auto entry = entries_.find(key(board, move));
    found.push_back(entry == entries_.end() ? 0 : entry->second);
  }
  return found;
}

double QTable::learn(const Moves& game) {
  const size_t size_before = size();
  const std::vector<Step> steps = steps_of(game, settings_);
  double error = 0;
  for (const Step& step : std::views::reverse(steps)) {
    const uint64_t place = key(step.state, step.action);
    if (size_before >= kMaxEntries && !entries_.contains(place)) continue;
    const Moves replies = step.next.is_over() ? Moves() : step.next.free_edges();
    const float target = learning::rl::q_target(step, values(step.next, replies));
    float& value = entries_[place];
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
  return entries_.bucket_count() * sizeof(*entries_.begin()) + games_.size() * sizeof(Moves) +
         moves_kept_ * sizeof(Move);
}

std::vector<float> QTable::values_along(const Moves& game) const {
  std::vector<float> found;
  for (const uint64_t place : keys_along(game)) found.push_back(entries_.at(place));
  return found;
}

void QTable::restore(const Moves& game, std::span<const float> values) {
  const std::vector<uint64_t> keys = keys_along(game);
  for (size_t index = 0; index < keys.size(); ++index) entries_[keys[index]] = values[index];
  games_.push_back(game);
  moves_kept_ += game.size();
}

std::unique_ptr<QAgent> QTable::make_agent() const {
  return std::make_unique<TableAgent>(*this);
}

}  // namespace gander::ramsey
