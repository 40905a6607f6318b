#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "learning/gnn/convolutions.hpp"
#include "learning/ramsey/cliques.hpp"
#include "learning/ramsey/settings.hpp"

namespace gander::ramsey {

// What a network is given: a row for each edge of each position, as the mover sees it, and the moves to
// value.
//   dqn               1 for the mover's edge, -1 for the opponent's and 0 for a free one
//   edges features    whether the mover owns it, and whether the opponent does
//   cliques features  those, and for each player and gap, log(1 + the open cliques through the edge)
class Positions {
 public:
  // How the rows hang together. It depends only on the number of positions.
  struct Shape {
    learning::Arcs arcs;
    learning::Adjacency edges_at_vertex;
    learning::Adjacency edges_of_board;
    learning::Adjacency vertices_of_board;
  };
  // For each move, the rows of its edge, of its two ends and of its position.
  struct Questions {
    learning::Adjacency edges;
    learning::Adjacency ends;
    learning::Adjacency boards;
  };

  Positions(const Settings& settings, Rules rules);
  static size_t columns_for(const Settings& settings);

  void clear();
  void add(const Board& board, std::span<const Move> moves);

  size_t columns() const { return columns_; }
  std::span<const float> features() const { return features_; }
  const Questions& questions() const { return questions_; }
  const Shape& shape();

 private:
  void write_counts(const Board& board, float* rows);

  Rules rules_;
  size_t columns_;
  std::unique_ptr<CliqueList> list_;
  std::optional<OpenCliques> cliques_;
  uint32_t size_ = 0;
  std::vector<float> features_;
  Questions questions_;
  std::optional<Shape> shape_;
};

}  // namespace gander::ramsey
