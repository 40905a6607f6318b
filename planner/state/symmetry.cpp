#include "planner/state/symmetry.hpp"

namespace gander::planner {
namespace {

enum Tag : uint64_t { kTrueAtom, kTrueGoal, kFalseGoal, kFunction, kTypes, kName };

}  // namespace

Symmetry::Symmetry(const Database& database, const Goal& goal)
    : atoms_(database.atoms()), members_(database.task().objects.size()), previous_(members_.size(), kNone) {
  const pddl::Task& task = database.task();
  const auto mention_atoms = [&](bool is_static) {
    for (uint32_t number = 0; number < task.domain->predicates.size(); ++number) {
      const pddl::Predicate& predicate = task.domain->predicates[number];
      if (predicate.is_static != is_static || predicate.derived) continue;
      for (const AtomId atom : atoms_.atoms_of(PredicateId{number})) {
        if (database.holds(atom)) apply({atom, true});
      }
    }
  };
  for (uint32_t object = 0; object < members_.size(); ++object) {
    const bool is_constant = object < task.domain->constants.size();
    members_[object].signature =
        is_constant ? combine(kName, object) : combine_all(kTypes, task.objects[object].types);
  }
  for (const ObjectId object : goal.named_objects()) members_[object].signature = combine(kName, object);
  for (const Flip literal : goal.literals()) {
    const Tag tag = literal.becomes_true() ? kTrueGoal : kFalseGoal;
    mention(combine(tag, atoms_.predicate(literal.atom())), atoms_.arguments(literal.atom()), true);
  }
  for (size_t function = 0; function < task.function_values.size(); ++function) {
    for (const auto& [arguments, value] : task.function_values[function]) {
      mention(combine(combine(kFunction, function), value), arguments, true);
    }
  }
  mention_atoms(true);

  boost::unordered_flat_map<uint64_t, uint32_t, Prehashed> class_sizes;
  for (const Member& member : members_) ++class_sizes[member.signature];
  for (Member& member : members_) {
    member.has_twin = class_sizes[member.signature] > 1;
    is_possible_ |= member.has_twin;
  }
  mention_atoms(false);
  stale_.clear();
  for (uint32_t object = 0; object < members_.size(); ++object) {
    members_[object].is_stale = false;
    if (members_[object].has_twin) join_class(ObjectId{object});
  }
}

void Symmetry::apply(Flip flip) {
  mention(combine(kTrueAtom, atoms_.predicate(flip.atom())), atoms_.arguments(flip.atom()),
          flip.becomes_true());
}

void Symmetry::mention(uint64_t tag, Tuple arguments, bool add) {
  for (const ObjectId object : arguments) {
    Member& member = members_[object];
    if (!member.has_twin) continue;
    uint64_t hash = tag;
    for (const ObjectId other : arguments) hash = combine(hash, other == object ? kNone : other);
    member.signature += add ? hash : -hash;
    if (!member.is_stale) stale_.push_back(object);
    member.is_stale = true;
  }
}

void Symmetry::update() {
  for (const ObjectId object : stale_) {
    members_[object].is_stale = false;
    if (members_[object].signature == members_[object].filed_under) continue;
    leave_class(object);
    join_class(object);
  }
  stale_.clear();
}

void Symmetry::join_class(ObjectId object) {
  Member& member = members_[object];
  member.filed_under = member.signature;
  member.next = kNone;
  ObjectId& last = last_of_class_.try_emplace(member.signature, kNone).first->second;
  previous_[object] = last;
  if (last != kNone) members_[last].next = object;
  last = object;
}

void Symmetry::leave_class(ObjectId object) {
  const Member& member = members_[object];
  const ObjectId before = previous_[object];
  if (before != kNone) members_[before].next = member.next;
  if (member.next != kNone) {
    previous_[member.next] = before;
  } else if (before != kNone) {
    last_of_class_[member.filed_under] = before;
  } else {
    last_of_class_.erase(member.filed_under);
  }
}

}  // namespace gander::planner
