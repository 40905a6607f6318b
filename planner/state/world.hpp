#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "base/hash.hpp"
#include "base/jagged.hpp"
#include "pddl/plan.hpp"

namespace gander::planner {

using pddl::Cost;

enum AtomId : uint32_t {};
inline constexpr AtomId kNoAtom{UINT32_MAX};

// An atom that changes its truth value.
class Flip {
 public:
  Flip() = default;
  Flip(AtomId atom, bool becomes_true) : bits_(atom << 1 | static_cast<uint32_t>(becomes_true)) {}

  AtomId atom() const { return AtomId{bits_ >> 1}; }
  bool becomes_true() const { return (bits_ & 1) != 0; }
  Flip reversed() const { return {atom(), !becomes_true()}; }
  uint32_t index() const { return bits_; }  // Dense: two for each atom.

  auto operator<=>(const Flip&) const = default;

 private:
  uint32_t bits_ = 0;
};

// A ground action, in an encoding that only its world understands.
using ActionCode = std::span<const uint32_t>;

// Applicable actions, each with its cost and the flips of basic atoms that it causes.
struct Successors {
  Jagged<uint32_t> actions;
  Jagged<Flip> flips;
  std::vector<Cost> costs;

  size_t size() const { return costs.size(); }
  void add(ActionCode action, std::span<const Flip> action_flips, Cost cost) {
    actions.push_back(action);
    flips.push_back(action_flips);
    costs.push_back(cost);
  }
  void clear() {
    actions.clear();
    flips.clear();
    costs.clear();
  }
};

// One mutable state of a task, with the task's dynamics. A search stores no states: it moves its world from
// node to node by flips, so a step costs what it changes and not what the state holds.
// A list of flips names an atom at most once, and only if the atom really changes.
class World {
 public:
  virtual ~World() = default;

  // Atom ids are dense. A lifted world makes more of them as it meets new atoms.
  size_t atom_count() const { return truth_.size(); }
  bool holds(AtomId atom) const { return truth_[atom] != 0; }
  std::span<const uint8_t> truth() const { return truth_; }

  // Covers basic atoms only, as those fix the derived ones.
  const Fingerprint& fingerprint() const { return fingerprint_; }
  Fingerprint fingerprint_after(std::span<const Flip> basic_flips) const {
    Fingerprint result = fingerprint_;
    for (const Flip flip : basic_flips) result ^= Fingerprint::of(flip.atom());
    return result;
  }

  // Replaces `out` with the successors of this state, leaving out actions that change nothing.
  // If the budget runs out on the way, the list may be incomplete.
  virtual void generate(Successors& out, Budget& budget) = 0;

  // Replaces `flips` with those of an action that `generate` gave in this state, and returns its cost.
  virtual Cost effects(ActionCode action, std::vector<Flip>& flips) = 0;

  // Appends to an action's flips those of the derived atoms that follow. The state stays as it is.
  virtual void add_derived_flips(std::vector<Flip>& flips, Budget& budget) = 0;
  virtual bool has_derived_atoms() const = 0;

  // Changes the state. The flips include those of derived atoms.
  virtual void apply(std::span<const Flip> flips) = 0;

  virtual bool is_goal() = 0;
  virtual pddl::Step step_of(ActionCode action) const = 0;

 protected:
  void set(Flip flip, bool is_basic) {
    truth_[flip.atom()] = static_cast<uint8_t>(flip.becomes_true());
    if (is_basic) fingerprint_ ^= Fingerprint::of(flip.atom());
  }
  void grow_to(size_t atom_count) { truth_.resize(atom_count); }

 private:
  std::vector<uint8_t> truth_;
  Fingerprint fingerprint_;
};

}  // namespace gander::planner
