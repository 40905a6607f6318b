#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "learning/graph/adjacency.hpp"
#include "learning/graph/edge_list.hpp"
#include "learning/lcl/problem.hpp"

namespace gander::learning::lcl {

// The labels of a graph's agents, which start undecided. It keeps the counts that the verifier reads, so that
// a verdict on an edge takes constant time even at a hub.
class Labelling {
 public:
  // The graph must be simple, and outlive this.
  Labelling(const Problem& problem, const EdgeList& graph);

  const Problem& problem() const { return *problem_; }
  const EdgeList& graph() const { return *graph_; }
  uint32_t size() const { return labels_.size(); }
  Label operator[](uint32_t agent) const { return labels_[agent]; }
  void set(uint32_t agent, Label label);

  uint32_t degree(uint32_t vertex) const { return tallies_[vertex].degree; }
  // Whether a vertex has a neighbour, or an edge if those are the agents, with this label. All colours of a
  // palette count as label 0.
  bool is_next_to(uint32_t vertex, Label label) const { return tallies_[vertex].decided[label] > 0; }

  // The verdict that the agent would get with this label, given the others as they are.
  bool accepts(uint32_t agent, Label label) const;
  bool accepts(uint32_t agent) const { return accepts(agent, labels_[agent]); }
  std::vector<uint32_t> rejected() const;

  // Renumbers the colours of a palette so that none is skipped, and returns how many there are.
  uint32_t pack_colours();

 private:
  struct Tally {
    uint32_t degree = 0;
    std::array<uint32_t, 2> decided{};
  };

  const Problem* problem_;
  const EdgeList* graph_;
  std::vector<Label> labels_;
  std::vector<Tally> tallies_;
  Adjacency neighbours_;  // Only if the agents are vertices.
  uint32_t label_count_ = 2;
};

}  // namespace gander::learning::lcl
