#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "base/function_ref.hpp"
#include "planner/ilg/goal_order.hpp"
#include "planner/state/lifted_world.hpp"

namespace gander::planner {

// How far objects are from their goals, which WL colours cannot see.
//
// Take a goal and one of its objects, such as the parcel in "the parcel is at the shop". An action that
// deletes one atom of the parcel and adds another is a step for the parcel, if it is relaxed reachable. Each
// atom of the parcel is then some number of steps from the goal, or has no route to it. Those numbers are
// fixed for the task, so their sum over a state changes only with the atoms that flip.
class GoalDistances {
 public:
  static constexpr int32_t kNoRoute = -1;

  // Measures for the objects that stand at one of `places` in exactly one goal.
  // On a task that would take several seconds, it measures nothing.
  GoalDistances(const LiftedWorld& world, std::span<const Place> places, Budget& budget);

  // Gives the number of each place that measures this atom, with the object there and its distance.
  void for_each_measure(AtomId atom,
                        FunctionRef<void(size_t place, ObjectId object, int32_t steps)> visitor) const;

  // The places of goal predicates whose objects can take steps.
  static std::vector<Place> candidate_places(const LiftedWorld& world);

 private:
  struct Table {
    std::vector<uint8_t> is_measured;             // By object.
    std::map<Place, std::vector<int32_t>> steps;  // For each place that the object can be at, by row.
  };

  bool measure(Place place, Table& table, Budget& budget);

  const LiftedWorld& world_;
  std::optional<Database> reachable_;
  std::vector<Table> tables_;
};

}  // namespace gander::planner
