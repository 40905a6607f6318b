#pragma once

#include <boost/dynamic_bitset.hpp>
#include <cstdint>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "planner/ground/facts.hpp"

namespace gander::planner {

// Finds pairs of basic atoms that are never true together along a plan, and actions that no plan uses. It
// takes turns at h² reachability forward from the start and backward from the goal, each pass within what the
// last one left (Alcázar and Torralba). This sees dead ends that the delete relaxation misses.
// Derived atoms and the conditions of effects are ignored, which only makes it find less.
class PairAnalysis {
 public:
  // Its two tables take a bit for each pair of atoms.
  static bool fits(const GroundTask& task) { return task.basic_atom_count <= 16'000; }

  PairAnalysis(const GroundTask& task, Truth start);

  // Returns false if the budget ran out first. Another call goes on from there.
  bool run(Budget& budget);

  // These hold once `run` has returned true.
  const std::vector<bool>& useless_actions() const { return is_useless_; }
  bool can_coexist(AtomId one, AtomId other) const { return possible_[one][other]; }

  // Whether the atoms that `flips` have just made true make `truth` a dead end.
  bool is_dead_end(Truth truth, std::span<const Flip> flips, Budget& budget) const;

 private:
  using AtomSet = boost::dynamic_bitset<uint64_t>;

  // What is known about the states on one side of each action.
  struct Side {
    Jagged<AtomId> true_atoms;
    Jagged<AtomId> false_atoms;
    Jagged<AtomId> own_atoms;  // May be true on this side and false on the other.
  };

  void describe(uint32_t action);
  void start_pass();
  void finish_pass();
  void cross(uint32_t action, Budget& budget);
  void reach(AtomId atom, const AtomSet& companions, Budget& budget);
  bool is_forward() const { return pass_ % 2 == 0; }

  const GroundTask& task_;
  AtomSet start_;
  Side before_;
  Side after_;
  std::vector<bool> is_useless_;
  std::vector<AtomSet> possible_;  // By atom: those that may be true with it, itself included.

  // The pass under way.
  int pass_ = 0;
  std::vector<AtomSet> reached_;
  AtomSet reached_atoms_;
  std::vector<bool> is_crossed_;
  uint32_t next_action_ = 0;
  bool is_done_ = false;

  // The clock counts visits to actions. One needs another only when its atoms have changed since.
  uint64_t clock_ = 0;
  uint64_t last_change_ = 0;
  std::vector<uint64_t> changed_at_;  // By atom.

  AtomSet companions_;
  AtomSet gained_;
};

}  // namespace gander::planner
