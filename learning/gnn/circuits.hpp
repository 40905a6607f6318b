#pragma once

#include <span>
#include <vector>

#include "learning/gnn/relational_network.hpp"
#include "learning/graph/batch.hpp"
#include "learning/linear/sparse.hpp"

// Two ways to lay graphs out for a `RelationalNetwork`.
namespace gander::learning {

// The plain way: a row for each node, and a score for each graph.
Circuit circuit_of(const RelationalNetwork& network, const GraphBatch& batch);

// A row for each distinct colour, which shrinks a training set many times over.
class PaletteCircuits {
 public:
  // Both must outlive this.
  PaletteCircuits(const RelationalNetwork& network, const Palette& palette);

  // A score for each row of colour counts. The palette's columns start at `first_column`. Without a head,
  // counts may be differences between graphs. The result is valid until the next call.
  const Circuit& of(std::span<const SparseRow* const> rows, uint32_t first_column);

 private:
  uint32_t row_of(uint32_t number);

  const RelationalNetwork& network_;
  const Palette& palette_;
  Circuit circuit_;
  std::vector<uint32_t> rows_;  // By number in the palette.
  std::vector<uint32_t> used_;
  std::vector<Palette::Message> messages_;
};

}  // namespace gander::learning
