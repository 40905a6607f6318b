#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "planner/state/lifted_world.hpp"

namespace gander::planner {

// One argument of a predicate.
struct Place {
  PredicateId predicate{};
  uint32_t position = 0;

  auto operator<=>(const Place&) const = default;
};

// The places of the predicates that the goal mentions.
std::vector<Place> goal_places(const LiftedWorld& world);

// Says that a goal with an object at `earlier` is achieved before any other goal with the same object at
// `later`. With a link, the two objects are instead joined by a static atom.
struct OrderRule {
  struct Link {
    PredicateId predicate{};
    uint32_t from = 0;
    uint32_t to = 0;

    auto operator<=>(const Link&) const = default;
  };

  Place earlier;
  Place later;
  std::optional<Link> link;

  auto operator<=>(const OrderRule&) const = default;
};

// The pairs of goal literals, earlier and later, that a rule orders. None if there are very many.
std::vector<std::pair<uint32_t, uint32_t>> ordered_pairs(const LiftedWorld& world, const OrderRule& rule);

// Tracks which goals are waiting: those with an earlier goal that is unmet or is itself waiting.
// A waiting goal that is met will have to be undone, at the end of a chain of any length, which no fixed
// number of WL rounds can see.
class GoalOrder {
 public:
  GoalOrder(const LiftedWorld& world, std::span<const OrderRule> rules);

  bool is_met(uint32_t goal) const { return is_met_[goal] != 0; }
  bool is_waiting(uint32_t goal) const { return unsettled_before_[goal] > 0; }

  // Makes a met goal unmet or the reverse. Appends it, and each goal that starts or stops waiting.
  void toggle(uint32_t goal, std::vector<uint32_t>& affected);

 private:
  std::vector<std::vector<uint32_t>> later_;
  std::vector<uint8_t> is_met_;
  std::vector<int32_t> unsettled_before_;
};

}  // namespace gander::planner
