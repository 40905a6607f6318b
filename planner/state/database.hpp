#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "planner/state/atom_table.hpp"

namespace gander::planner {

// The objects that a variable ranges over.
struct Range {
  std::vector<ObjectId> objects;
  std::vector<uint8_t> contains;  // By object.
};

// The true atoms of one predicate, grouped by their arguments at the key positions.
class Index {
 public:
  // Atoms lie back to back, each as its row in the atom table and then its arguments.
  using Bucket = std::vector<ObjectId>;

  Index(PredicateId predicate, std::vector<uint32_t> key_positions)
      : predicate_(predicate), key_positions_(std::move(key_positions)) {}

  // Longer keys are hashed, and a bucket may then hold strangers.
  static constexpr size_t kExactKeyLength = 2;

 private:
  friend class Database;

  template <class Arguments>
  uint64_t key_of(const Arguments& arguments) const {
    uint64_t key = 0;
    for (const uint32_t position : key_positions_) {
      key = key_positions_.size() > kExactKeyLength ? combine(key, arguments[position])
                                                    : key << 32 | arguments[position];
    }
    return key;
  }
  Bucket& bucket_for(Tuple arguments);

  PredicateId predicate_;
  std::vector<uint32_t> key_positions_;
  bool built_ = false;
  std::vector<Bucket> buckets_;  // Keys of up to one object index this directly.
  boost::unordered_flat_map<uint64_t, uint32_t> bucket_of_key_;
  std::vector<uint32_t> offset_of_row_;
};

// Arguments that look up one object, in an index with any one key position.
struct Everywhere {
  ObjectId object;
  ObjectId operator[](size_t /*position*/) const { return object; }
};

// A set of true atoms, indexed for joins. It starts as the initial state of its task, without derived atoms.
// An index costs nothing until it is first read.
class Database {
 public:
  explicit Database(const pddl::Task& task);

  const pddl::Task& task() const { return task_; }
  const pddl::Domain& domain() const { return *task_.domain; }
  const AtomTable& atoms() const { return atoms_; }

  bool holds(AtomId atom) const { return atom != kNoAtom && truth_[atom] != 0; }
  AtomId find(const pddl::Atom& atom, const Binding& binding) const {
    return atoms_.find(atom.predicate, BoundTerms{atom.terms, binding});
  }
  template <class Arguments>
  AtomId intern(PredicateId predicate, const Arguments& arguments) {
    const AtomId atom = atoms_.intern(predicate, arguments);
    if (atom == truth_.size()) truth_.push_back(0);
    return atom;
  }
  AtomId intern(const pddl::Atom& atom, const Binding& binding) {
    return intern(atom.predicate, BoundTerms{atom.terms, binding});
  }

  // Not while a join is running.
  void apply(Flip flip);

  Index& index(PredicateId predicate, const std::vector<uint32_t>& key_positions);

  // The atoms that agree with `arguments` at the key positions, which are the only ones read.
  template <class Arguments>
  std::span<const ObjectId> lookup(Index& index, const Arguments& arguments) {
    if (!index.built_) build(index);
    const uint64_t key = index.key_of(arguments);
    if (index.key_positions_.size() <= 1) return index.buckets_[key];
    const auto found = index.bucket_of_key_.find(key);
    return found == index.bucket_of_key_.end() ? std::span<const ObjectId>() : index.buckets_[found->second];
  }
  AtomId atom_in_row(PredicateId predicate, uint32_t row) const { return atoms_.atoms_of(predicate)[row]; }

  const Range& range(const pddl::Variable& variable);

  // Empty where a cost function has no value.
  std::optional<Cost> cost(const pddl::Action& action, const Binding& binding) const {
    if (!task_.has_action_costs) return 1;
    return action.cost_functions.empty() ? action.constant_cost : function_cost(action, binding);
  }

  // What join planning goes by: the true atoms of a predicate, and their distinct objects at each position.
  struct Spread {
    size_t count = 0;
    std::vector<uint32_t> distinct;
  };
  const Spread& spread(PredicateId predicate);

 private:
  struct Relation {
    size_t true_count = 0;
    std::vector<std::unique_ptr<Index>> indexes;
    std::vector<Index*> built;
    std::optional<Spread> spread;
  };

  void build(Index& index);
  void insert(Index& index, AtomId atom);
  void erase(Index& index, AtomId atom);
  std::optional<Cost> function_cost(const pddl::Action& action, const Binding& binding) const;

  const pddl::Task& task_;
  AtomTable atoms_;
  std::vector<uint8_t> truth_;
  std::vector<Relation> relations_;
  std::map<std::vector<pddl::TypeId>, Range> ranges_;
  AtomTable function_terms_;
  std::vector<Cost> function_values_;
};

}  // namespace gander::planner
