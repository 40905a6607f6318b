#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/hash.hpp"
#include "learning/graph/graph.hpp"

// What the nodes of the instance learning graph mean. Labels are hashed from names, so they do not depend on
// the order of any declaration.
namespace gander::planner {

// What is fixed about an object, as sorted traits such as "- truck", "= depot" and "fragile": its types, its
// name if it is a constant, and its static predicates of one argument.
using Kind = std::vector<std::string>;

// An atom that is no goal has a node only while it is true, with none of these set.
struct Status {
  bool is_goal = false;
  bool is_negated = false;  // The goal wants the atom false.
  bool is_met = false;
  bool is_waiting = false;  // See `GoalOrder`.

  uint64_t code() const { return uint64_t{is_goal} | is_negated << 1 | is_met << 2 | is_waiting << 3; }
};

// A true atom of this predicate has a goal's arguments at these positions. See `GoalSupports`.
struct Support {
  std::string predicate;
  std::vector<uint32_t> positions;
};

struct Meaning {
  std::string predicate;  // Empty for an object.
  Status status;
  std::vector<Kind> kinds;  // Of the object, or of the atom's arguments.
  std::vector<Support> supports;
};

inline uint64_t hash_of(const std::string& name) {
  return combine_all(name.size(), name);
}

inline uint64_t hash_of(const Kind& kind) {
  uint64_t hash = 0;
  for (const std::string& trait : kind) hash = combine(hash, hash_of(trait));
  return hash;
}

inline uint64_t hash_of(const Support& support) {
  return combine_all(hash_of(support.predicate), support.positions);
}

// A label is its stem, which combines the predicate with each kind in turn, plus the code of its status, plus
// the hash of each support.
inline learning::Label label_of(const Meaning& meaning) {
  uint64_t stem = hash_of(meaning.predicate);
  for (const Kind& kind : meaning.kinds) stem = combine(stem, hash_of(kind));
  for (const Support& support : meaning.supports) stem += hash_of(support);
  return stem + meaning.status.code();
}

}  // namespace gander::planner
