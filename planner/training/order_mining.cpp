#include "planner/training/order_mining.hpp"

#include <map>

namespace gander::planner {
namespace {

constexpr size_t kLeastEvidence = 12;
constexpr size_t kMaxRules = 20'000;

struct Evidence {
  size_t followed = 0;
  bool is_broken = false;
};

// For each goal, the number of the step after which it stays met.
std::vector<size_t> settling_times(LiftedWorld& world, const pddl::Plan& plan) {
  std::vector<size_t> times(world.goal().literals().size());
  Budget unlimited;
  std::vector<Flip> flips;
  for (size_t number = 0; number < plan.size(); ++number) {
    world.try_step(plan[number], flips, unlimited);
    world.apply(flips);
    for (const Flip flip : flips) {
      if (world.goal().unmet_change(flip) < 0) times[world.goal().literal_of(flip.atom())] = number + 1;
    }
  }
  return times;
}

std::vector<OrderRule> possible_rules(const LiftedWorld& world) {
  std::vector<std::optional<OrderRule::Link>> links{std::nullopt};
  for (uint32_t number = 0; number < world.domain().predicates.size(); ++number) {
    const pddl::Predicate& predicate = world.domain().predicates[number];
    for (uint32_t from = 0; predicate.is_static && from < predicate.arity; ++from) {
      for (uint32_t to = 0; to < predicate.arity; ++to) {
        if (from != to) links.emplace_back(OrderRule::Link{PredicateId{number}, from, to});
      }
    }
  }
  const std::vector<Place> places = goal_places(world);
  std::vector<OrderRule> rules;
  for (const auto& link : links) {
    if (rules.size() + places.size() * places.size() > kMaxRules) break;
    for (const Place earlier : places) {
      for (const Place later : places) rules.push_back({earlier, later, link});
    }
  }
  return rules;
}

}  // namespace

std::vector<OrderRule> mine_order_rules(std::span<const Lesson> lessons) {
  std::map<OrderRule, Evidence> evidence;
  for (const Lesson& lesson : lessons) {
    if (!lesson.plan) continue;
    LiftedWorld world(*lesson.task, false);
    const std::vector<size_t> times = settling_times(world, lesson.plan->steps);
    for (const OrderRule& rule : possible_rules(world)) {
      Evidence& seen = evidence[rule];
      if (seen.is_broken) continue;
      for (const auto& [earlier, later] : ordered_pairs(world, rule)) {
        seen.followed += static_cast<size_t>(times[earlier] < times[later]);
        seen.is_broken |= times[earlier] > times[later];
      }
    }
  }
  std::vector<OrderRule> rules;
  for (const auto& [rule, seen] : evidence) {
    if (!seen.is_broken && seen.followed >= kLeastEvidence) rules.push_back(rule);
  }
  return rules;
}

}  // namespace gander::planner
