#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "base/hash.hpp"
#include "pddl/task.hpp"
#include "planner/state/world.hpp"

namespace gander::planner {

using pddl::ObjectId;
using pddl::PredicateId;
using Tuple = std::span<const ObjectId>;

// The values of the variables of one action, rule or goal.
using Binding = std::vector<ObjectId>;

inline ObjectId value_of(pddl::Term term, const Binding& binding) {
  return term.is_variable ? binding[term.index] : ObjectId{term.index};
}

// An atom's arguments under a binding, computed on demand.
struct BoundTerms {
  std::span<const pddl::Term> terms;
  const Binding& binding;

  size_t size() const { return terms.size(); }
  ObjectId operator[](size_t position) const { return value_of(terms[position], binding); }
};

// Gives each ground atom a dense id when it is first met. `Arguments` is a `Tuple` or `BoundTerms`.
class AtomTable {
 public:
  template <class Symbols>
  AtomTable(const Symbols& predicates, size_t object_count) : object_count_(object_count) {
    for (const auto& predicate : predicates) add_relation(predicate.arity);
  }

  size_t size() const { return entries_.size(); }
  PredicateId predicate(AtomId atom) const { return entries_[atom].predicate; }
  // Counts the atoms of one predicate from 0.
  uint32_t row(AtomId atom) const { return entries_[atom].row; }
  // Valid until the next atom is made.
  Tuple arguments(AtomId atom) const { return relations_[predicate(atom)].tuples[row(atom)]; }
  std::span<const AtomId> atoms_of(PredicateId predicate) const { return relations_[predicate].atoms; }

  template <class Arguments>
  AtomId find(PredicateId predicate, const Arguments& arguments) const {
    const Relation& relation = relations_[predicate];
    const uint32_t row = relation.slots[slot_of(relation, arguments)];
    return row == kEmpty ? kNoAtom : relation.atoms[row];
  }

  template <class Arguments>
  AtomId intern(PredicateId predicate, const Arguments& arguments) {
    Relation& relation = relations_[predicate];
    const size_t slot = slot_of(relation, arguments);
    if (relation.slots[slot] != kEmpty) return relation.atoms[relation.slots[slot]];
    for (size_t position = 0; position < arguments.size(); ++position) {
      relation.tuples.objects.push_back(arguments[position]);
    }
    return add_row(predicate, slot);
  }

  void reserve(PredicateId predicate, size_t count);

 private:
  static constexpr uint32_t kEmpty = UINT32_MAX;

  struct Entry {
    PredicateId predicate;
    uint32_t row;
  };

  // `slots` is an open hash table of rows, until one slot for every possible tuple would be little larger.
  struct Relation {
    pddl::Tuples tuples;
    std::vector<AtomId> atoms;
    std::vector<uint32_t> slots;
    bool is_direct = false;
  };

  template <class Arguments>
  size_t slot_of(const Relation& relation, const Arguments& arguments) const {
    uint64_t code = 0;
    for (size_t position = 0; position < arguments.size(); ++position) {
      code = code * (object_count_ | 1) + arguments[position];
    }
    if (relation.is_direct) return code;
    const size_t mask = relation.slots.size() - 1;
    for (size_t slot = scramble(code) & mask;; slot = (slot + 1) & mask) {
      if (relation.slots[slot] == kEmpty) return slot;
      const Tuple stored = relation.tuples[relation.slots[slot]];
      size_t equal = 0;
      while (equal < stored.size() && stored[equal] == arguments[equal]) ++equal;
      if (equal == stored.size()) return slot;
    }
  }

  void add_relation(uint32_t arity);
  AtomId add_row(PredicateId predicate, size_t slot);

  size_t object_count_;
  std::vector<Entry> entries_;
  std::vector<Relation> relations_;
};

}  // namespace gander::planner
