#include "planner/ilg/goal_order.hpp"

#include <algorithm>
#include <set>

namespace gander::planner {
namespace {

constexpr size_t kMaxPairsPerGoal = 32;

std::vector<std::vector<uint32_t>> goals_by_object(const LiftedWorld& world, Place place) {
  std::vector<std::vector<uint32_t>> goals(world.task().objects.size());
  for (uint32_t goal = 0; goal < world.goal().literals().size(); ++goal) {
    const AtomId atom = world.goal().literals()[goal].atom();
    if (world.atoms().predicate(atom) != place.predicate) continue;
    goals[world.atoms().arguments(atom)[place.position]].push_back(goal);
  }
  return goals;
}

}  // namespace

std::vector<Place> goal_places(const LiftedWorld& world) {
  std::set<Place> places;
  for (const Flip goal : world.goal().literals()) {
    for (uint32_t position = 0; position < world.atoms().arguments(goal.atom()).size(); ++position) {
      places.insert({world.atoms().predicate(goal.atom()), position});
    }
  }
  return {places.begin(), places.end()};
}

std::vector<std::pair<uint32_t, uint32_t>> ordered_pairs(const LiftedWorld& world, const OrderRule& rule) {
  const auto earlier = goals_by_object(world, rule.earlier);
  const auto later = goals_by_object(world, rule.later);
  const size_t limit = kMaxPairsPerGoal * world.goal().literals().size();
  std::vector<std::pair<uint32_t, uint32_t>> pairs;
  const auto join = [&](uint32_t from, uint32_t to) {
    for (const uint32_t first : earlier[from]) {
      if (pairs.size() > limit) return;
      for (const uint32_t second : later[to]) {
        if (first != second) pairs.emplace_back(first, second);
      }
    }
  };
  if (rule.link) {
    const pddl::Tuples& links = world.task().initial_atoms[rule.link->predicate];
    for (size_t row = 0; row < links.count; ++row)
      join(links[row][rule.link->from], links[row][rule.link->to]);
  } else {
    for (uint32_t object = 0; object < earlier.size(); ++object) join(object, object);
  }
  if (pairs.size() > limit) return {};
  return pairs;
}

GoalOrder::GoalOrder(const LiftedWorld& world, std::span<const OrderRule> rules)
    : later_(world.goal().literals().size()), is_met_(later_.size()), unsettled_before_(later_.size()) {
  for (const OrderRule& rule : rules) {
    for (const auto& [first, second] : ordered_pairs(world, rule)) {
      later_[first].push_back(second);
      ++unsettled_before_[second];
    }
  }
  // Meeting every goal leaves just those waiting that are on or behind a cycle. They go unordered.
  std::vector<uint32_t> affected;
  for (uint32_t goal = 0; goal < later_.size(); ++goal) toggle(goal, affected);
  for (auto& goals : later_) std::erase_if(goals, [&](uint32_t goal) { return is_waiting(goal); });
  std::ranges::fill(unsettled_before_, 0);
  for (uint32_t goal = 0; goal < later_.size(); ++goal) {
    const Flip literal = world.goal().literals()[goal];
    if (world.holds(literal.atom()) != literal.becomes_true()) toggle(goal, affected);
  }
}

void GoalOrder::toggle(uint32_t goal, std::vector<uint32_t>& affected) {
  is_met_[goal] ^= 1;
  size_t next = affected.size();
  affected.push_back(goal);
  if (is_waiting(goal)) return;
  const bool settles = is_met(goal);
  for (; next < affected.size(); ++next) {
    if (affected[next] != goal && !is_met(affected[next])) continue;
    for (const uint32_t later : later_[affected[next]]) {
      if (settles ? --unsettled_before_[later] == 0 : unsettled_before_[later]++ == 0)
        affected.push_back(later);
    }
  }
}

}  // namespace gander::planner
