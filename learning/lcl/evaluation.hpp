#pragma once

#include <cstdint>

#include "learning/lcl/model.hpp"

namespace gander::learning::lcl {

// What the verifier says to an algorithm's first answers, with no repair.
struct Accuracy {
  uint64_t graphs = 0;
  uint64_t solved = 0;
  uint64_t agents = 0;
  uint64_t accepted = 0;
  uint64_t undecided = 0;  // At the horizon. These count as rejected.
  uint64_t rounds = 0;

  // A horizon of 0 means the usual one for the graph's size.
  void add(const Problem& problem, const EdgeList& graph, const Algorithm& algorithm, Random& random,
           uint32_t horizon = 0) {
    Labelling labelling(problem, graph);
    rounds += algorithm(labelling, horizon > 0 ? horizon : horizon_for(graph.vertex_count), random);
    const std::vector<uint32_t> rejected = labelling.rejected();
    ++graphs;
    solved += rejected.empty() ? 1 : 0;
    agents += labelling.size();
    accepted += labelling.size() - rejected.size();
    for (const uint32_t agent : rejected) undecided += labelling[agent] == kUndecided ? 1 : 0;
  }

  double of_graphs() const { return static_cast<double>(solved) / static_cast<double>(graphs); }
  double of_agents() const {
    return agents == 0 ? 1 : static_cast<double>(accepted) / static_cast<double>(agents);
  }
  double mean_rounds() const { return static_cast<double>(rounds) / static_cast<double>(graphs); }
};

}  // namespace gander::learning::lcl
