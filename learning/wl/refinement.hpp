#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "learning/graph/graph.hpp"
#include "learning/wl/colour.hpp"

namespace gander::learning {

// The WL colours of a graph and the sum of their weights, kept up to date under edits.
//
// An edit costs only the neighbourhood that it recolours. For set colours a node counts its messages, so its
// colour changes only when a count reaches or leaves zero, and most changes stop there.
class Refinement {
 public:
  struct Change {
    Node node;
    Side side;
    Colour before;
    Colour after;
    std::span<const Edge> edges;
  };

  // Refines the whole graph. From then on the graph may change only through `commit`.
  // Both arguments must outlive this. Colours without a weight count for nothing.
  Refinement(Graph& graph, const WlOptions& options, const ColourWeights& weights);

  const Graph& graph() const { return graph_; }
  const WlOptions& options() const { return options_; }
  int64_t score() const { return score_; }

  // `kNoColour` if the round passes over the node.
  Colour colour(Node node, uint32_t round) const { return cells_[node * stride_ + round].colour; }

  // The score that the edit would lead to. Nothing changes.
  int64_t probe(const GraphEdit& edit);
  void commit(const GraphEdit& edit);

  // What the last probe would have recoloured in one round.
  std::span<const Change> changes(uint32_t round) const { return changes_[round]; }

  // The messages and colours that the last probe or commit, or the first refinement, went through.
  size_t work() const { return saved_.size() + messages_sent_; }

 private:
  struct Tally {
    uint64_t message;
    int32_t count;
  };
  // One node in one round.
  struct Cell {
    Colour colour = kNoColour;
    uint64_t message_sum = 0;
    int64_t weight = 0;
    bool is_saved = false;
    std::vector<Tally> tallies;
  };
  struct SavedCell {
    Cell* cell;
    Node node;
    Colour colour;
    uint64_t message_sum;
    int64_t weight;
  };
  struct TallyStep {
    Cell* cell;
    uint32_t tally;
    int32_t step;
  };

  Cell& cell(Node node, uint32_t round) { return cells_[node * stride_ + round]; }
  bool needs_tallies(uint32_t round) const {
    return !options_.multiset && options_.recolours(Side::entity, round);
  }

  int64_t propagate(const GraphEdit& edit);
  void pass_on_changes(uint32_t round);
  Cell& save(Node node, uint32_t round);
  void receive(Cell& target, uint64_t message, int32_t step, bool tallied);
  Colour gather(Node node, uint32_t round, std::span<const Edge> edges);
  void recolour(Cell& target, uint32_t round, const Change& change);

  Graph& graph_;
  WlOptions options_;
  const ColourWeights& weights_;
  size_t stride_;
  std::vector<Cell> cells_;
  std::vector<uint8_t> is_removed_;
  int64_t score_ = 0;

  // The edit at hand, and how to undo it.
  std::vector<std::vector<Change>> changes_;
  std::vector<SavedCell> saved_;
  std::vector<TallyStep> tally_steps_;
  int64_t score_change_ = 0;
  size_t messages_sent_ = 0;
};

}  // namespace gander::learning
