#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include <cstdint>
#include <vector>

#include "planner/state/database.hpp"
#include "planner/state/goal.hpp"

namespace gander::planner {

// The classes of objects that can be swapped without changing the state, the goal or any cost.
//
// An object's signature sums a hash of everything that mentions it, with the object itself blanked out.
// Two objects with equal signatures never share an atom and have all the same atoms otherwise, so swapping
// them maps the task to itself. Objects that the domain or a complex goal names are never swapped.
class Symmetry {
 public:
  static constexpr ObjectId kNone{UINT32_MAX};

  Symmetry(const Database& database, const Goal& goal);

  // False if no two objects can ever be swapped.
  bool is_possible() const { return is_possible_; }

  // Takes note of a change to a basic atom. The classes are out of date until `update`.
  void apply(Flip flip);
  void update();

  // The object before this one in its class.
  ObjectId previous(ObjectId object) const { return previous_[object]; }

 private:
  struct Member {
    uint64_t signature = 0;
    uint64_t filed_under = 0;
    ObjectId next = kNone;
    bool has_twin = true;  // In everything that cannot change.
    bool is_stale = false;
  };

  void mention(uint64_t tag, Tuple arguments, bool add);
  void join_class(ObjectId object);
  void leave_class(ObjectId object);

  const AtomTable& atoms_;
  std::vector<Member> members_;
  std::vector<ObjectId> previous_;
  boost::unordered_flat_map<uint64_t, ObjectId, Prehashed> last_of_class_;
  std::vector<ObjectId> stale_;
  bool is_possible_ = false;
};

}  // namespace gander::planner
