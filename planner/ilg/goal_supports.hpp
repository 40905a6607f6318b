#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "planner/ilg/labels.hpp"
#include "planner/state/lifted_world.hpp"

namespace gander::planner {

// Joins state atoms with the goals that they prepare. If the action that achieves (sent ?photo ?size) needs
// (taken ?camera ?photo ?size), then a true `taken` atom supports the one goal with the same photo and size.
// WL cannot tell that from an atom that shares the photo with one goal and the size with another.
class GoalSupports {
 public:
  // When it is not enabled, no goal has supports.
  GoalSupports(const LiftedWorld& world, bool enabled);

  static bool apply_to(const LiftedWorld& world) { return !GoalSupports(world, true).joins_.empty(); }

  // Appends each goal that gains its first supporting atom of some sort, or loses its last.
  void apply(Flip flip, std::vector<uint32_t>& affected) {
    if (!joins_.empty()) count(flip, affected);
  }

  std::vector<Support> supports(uint32_t goal) const;
  // The sum of the hashes of those.
  uint64_t hash(uint32_t goal) const { return hashes_[goal]; }

 private:
  struct Join {
    PredicateId supporter;
    PredicateId goal;
    std::vector<uint32_t> positions;  // In the supporter, of the goal's arguments.

    bool operator==(const Join&) const = default;
  };
  struct Match {
    uint32_t goal;
    uint32_t join;
  };
  struct Matches {
    uint32_t first = UINT32_MAX;  // Not worked out yet.
    uint32_t count = 0;
  };

  void add_joins(const pddl::Atom& added, const Conjunction& condition);
  void count(Flip flip, std::vector<uint32_t>& affected);
  Matches match(AtomId atom);
  Support support(const Join& join) const;

  const LiftedWorld& world_;
  std::vector<Join> joins_;
  std::vector<uint64_t> join_hashes_;
  std::vector<Matches> matches_of_atom_;
  std::vector<Match> matches_;
  std::vector<uint32_t> counts_;  // By goal, then by join.
  std::vector<uint64_t> hashes_;
};

}  // namespace gander::planner
