#include "learning/ramsey/positions.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace gander::ramsey {
namespace {

constexpr size_t kOwnerColumns = 2;
constexpr size_t kMaxGapColumns = 15;  // Those of a 6-clique. Larger gaps share the last one.

const auto kLogarithms = []() noexcept {
  std::array<float, 512> logarithms{};
  for (size_t count = 0; count < logarithms.size(); ++count)
    logarithms[count] = std::log1p(static_cast<double>(count));
  return logarithms;
}();

}  // namespace

size_t Positions::columns_for(const Settings& settings) {
  if (!settings.is_graph_network()) return 1;
  if (!settings.counts_cliques()) return kOwnerColumns;
  return kOwnerColumns + 2 * std::min<size_t>(settings.rules.clique_edges(), kMaxGapColumns);
}

Positions::Positions(const Settings& settings, Rules rules) : rules_(rules), columns_(columns_for(settings)) {
  if (!settings.counts_cliques()) return;
  list_ = std::make_unique<CliqueList>(rules);
  cliques_.emplace(*list_, rules);
}

void Positions::clear() {
  size_ = 0;
  features_.clear();
  questions_.edges.clear();
  questions_.ends.clear();
  questions_.boards.clear();
}

void Positions::add(const Board& board, std::span<const Move> moves) {
  const uint32_t first_edge = size_ * rules_.edges();
  features_.resize((first_edge + rules_.edges()) * columns_);
  float* const rows = &features_[first_edge * columns_];
  for (uint32_t edge = 0; edge < rules_.edges(); ++edge) {
    const float is_mine = board.owns(board.mover(), static_cast<Move>(edge)) ? 1 : 0;
    const float is_theirs = board.owns(other(board.mover()), static_cast<Move>(edge)) ? 1 : 0;
    if (columns_ == 1) {
      rows[edge] = is_mine - is_theirs;
    } else {
      rows[edge * columns_] = is_mine;
      rows[edge * columns_ + 1] = is_theirs;
    }
  }
  if (cliques_) write_counts(board, rows);
  for (const Move move : moves) {
    questions_.edges.add_receiver_of(first_edge + move);
    questions_.ends.add(size_ * rules_.vertices + kEnds[move].low);
    questions_.ends.add_receiver_of(size_ * rules_.vertices + kEnds[move].high);
    questions_.boards.add_receiver_of(size_);
  }
  ++size_;
}

void Positions::write_counts(const Board& board, float* rows) {
  cliques_->reset(board);
  const size_t gaps = (columns_ - kOwnerColumns) / 2;
  for (const Player player : {board.mover(), other(board.mover())}) {
    for (size_t gap = 1; gap <= rules_.clique_edges(); ++gap) {
      if (cliques_->total(player, gap) == 0) continue;
      float* cell = rows + kOwnerColumns + (player == board.mover() ? 0 : gaps) + std::min(gap, gaps) - 1;
      const std::span<const float> counts = cliques_->counts(player, gap);
      for (size_t edge = 0; edge < counts.size(); ++edge)
        cell[edge * columns_] +=
            kLogarithms[std::min<int>(static_cast<int>(counts[edge]), kLogarithms.size() - 1)];
    }
  }
}

const Positions::Shape& Positions::shape() {
  if (shape_ && shape_->edges_of_board.size() == size_) return *shape_;
  learning::Adjacency neighbours;
  learning::Adjacency edges_at_vertex;
  learning::Adjacency edges_of_board;
  learning::Adjacency vertices_of_board;
  for (uint32_t board = 0; board < size_; ++board) {
    for (uint32_t vertex = 0; vertex < rules_.vertices; ++vertex) {
      for (uint32_t neighbour = 0; neighbour < rules_.vertices; ++neighbour) {
        if (neighbour == vertex) continue;
        neighbours.add(board * rules_.vertices + neighbour);
        edges_at_vertex.add(board * rules_.edges() + edge_between(vertex, neighbour));
      }
      neighbours.end_receiver();
      edges_at_vertex.end_receiver();
    }
    edges_of_board.add_receiver_of_range(board * rules_.edges(), rules_.edges());
    vertices_of_board.add_receiver_of_range(board * rules_.vertices, rules_.vertices);
  }
  return shape_.emplace(Shape{learning::Arcs(std::move(neighbours), edges_at_vertex.senders), edges_at_vertex,
                              edges_of_board, vertices_of_board});
}

}  // namespace gander::ramsey
