#include "planner/state/atom_table.hpp"

#include <bit>
#include <cmath>
#include <new>

namespace gander::planner {

void AtomTable::add_relation(uint32_t arity) {
  relations_.emplace_back().tuples.arity = arity;
  reserve(PredicateId{static_cast<uint32_t>(relations_.size() - 1)}, 2);
}

void AtomTable::reserve(PredicateId predicate, size_t count) {
  Relation& relation = relations_[predicate];
  const size_t hashed_size = std::bit_ceil(3 * count);
  if (relation.is_direct || hashed_size <= relation.slots.size()) return;
  const double direct_size = std::pow(static_cast<double>(object_count_ | 1), relation.tuples.arity);
  relation.is_direct = direct_size <= std::max(4.0 * hashed_size, std::min(256.0 * hashed_size, 0x1p20));
  relation.slots.assign(relation.is_direct ? std::lround(direct_size) : hashed_size, kEmpty);
  for (uint32_t row = 0; row < relation.tuples.count; ++row) {
    relation.slots[slot_of(relation, relation.tuples[row])] = row;
  }
}

AtomId AtomTable::add_row(PredicateId predicate, size_t slot) {
  if (entries_.size() >= INT32_MAX) throw std::bad_alloc();  // A flip holds 31 bits of id.
  Relation& relation = relations_[predicate];
  const auto row = static_cast<uint32_t>(relation.tuples.count++);
  const AtomId atom{static_cast<uint32_t>(entries_.size())};
  entries_.push_back({predicate, row});
  relation.atoms.push_back(atom);
  relation.slots[slot] = row;
  reserve(predicate, relation.tuples.count);
  return atom;
}

}  // namespace gander::planner
