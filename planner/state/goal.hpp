#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "planner/state/query.hpp"

namespace gander::planner {

// A task's goal, split into the ground literals that it requires and a remainder. Universal goals such as
// "every parcel that is due is delivered" count among the literals.
class Goal {
 public:
  static constexpr uint32_t kNone = UINT32_MAX;

  explicit Goal(Database& database);

  // Each is the flip that would achieve it. No atom is here twice.
  const std::vector<Flip>& literals() const { return literals_; }
  uint32_t literal_of(AtomId atom) const { return atom < literal_of_.size() ? literal_of_[atom] : kNone; }

  // Objects that the remainder names.
  const std::vector<ObjectId>& named_objects() const { return named_objects_; }

  // How a flip changes the number of unmet literals.
  int unmet_change(Flip flip) const {
    const uint32_t literal = literal_of(flip.atom());
    if (literal == kNone) return 0;
    return literals_[literal] == flip ? -1 : 1;
  }
  bool remainder_holds();

 private:
  void require(AtomId atom, bool value);
  bool require_all(Database& database, const Conjunction& counterexample);

  std::vector<Flip> literals_;
  std::vector<uint32_t> literal_of_;
  std::vector<ObjectId> named_objects_;
  bool is_contradictory_ = false;
  std::optional<Query> remainder_;
  Binding binding_;
};

}  // namespace gander::planner
