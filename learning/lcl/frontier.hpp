#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "base/random.hpp"
#include "learning/lcl/labelling.hpp"

namespace gander::learning::lcl {

// The part of the graph that is still at work. Agents in a final state never act again, so a round costs only
// what is left.
class Frontier {
 public:
  struct Member {
    uint32_t id;         // The vertex or edge of the whole graph.
    uint32_t draw = 0;   // This round's random bits.
    uint32_t state = 0;  // Which of the states that are not final it is in.
  };
  // An edge's ends, as places among `members(Site::vertex)`.
  struct Link {
    uint32_t one;
    uint32_t other;
  };

  // Takes up the agents that are undecided.
  explicit Frontier(Labelling& labelling);

  Labelling& labelling() const { return labelling_; }
  Site site() const { return labelling_.problem().site; }

  // The undecided vertices with the edges among them, or the undecided edges with their ends.
  std::span<Member> members(Site site) { return site == Site::vertex ? vertices_ : edges_; }
  std::span<const Member> members(Site site) const { return site == Site::vertex ? vertices_ : edges_; }
  std::span<Member> agents() { return members(site()); }
  std::span<const Link> links() const { return links_; }

  // A fixed set of states cannot name every colour of a palette. So each round offers a vertex one at random,
  // among those that the verifier would accept next to the decided ones, and its final state means "keep it".
  Label offer(size_t agent) const { return offers_[agent]; }

  // Draws the random bits and offers of a new round.
  void deal(Random& random);
  // Drops what was decided since the last call.
  void shrink();

 private:
  Labelling& labelling_;
  std::vector<Member> vertices_;
  std::vector<Member> edges_;
  std::vector<Link> links_;
  std::vector<Label> offers_;
};

// One round of an algorithm: it changes states, and sets the labels of agents that reach a final one.
using Round = std::function<void(Frontier&)>;

// The paper's 4 log2(vertices) rounds, but no fewer than on 16 vertices.
uint32_t horizon_for(uint32_t vertices);

// Plays until every agent has decided or the horizon is reached. Returns the rounds played.
uint32_t play(Labelling& labelling, const Round& round, uint32_t horizon, Random& random);

}  // namespace gander::learning::lcl
