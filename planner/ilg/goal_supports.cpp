#include "planner/ilg/goal_supports.hpp"

#include <algorithm>

#include "planner/ilg/goal_order.hpp"

namespace gander::planner {

GoalSupports::GoalSupports(const LiftedWorld& world, bool enabled)
    : world_(world), hashes_(world.goal().literals().size()) {
  if (!enabled) return;
  const std::vector<Place> places = goal_places(world);
  for (const pddl::Action& action : world.domain().actions) {
    for (const pddl::Effect& effect : action.effects) {
      Conjunction condition = to_conjunction(action.precondition);
      condition.append(to_conjunction(effect.condition));
      for (const auto& [atom, positive] : effect.literals) {
        if (positive && std::ranges::binary_search(places, Place{atom.predicate, 0}))
          add_joins(atom, condition);
      }
    }
  }
  counts_.resize(hashes_.size() * joins_.size());
  std::vector<uint32_t> affected;
  for (uint32_t predicate = 0; predicate < world.domain().predicates.size(); ++predicate) {
    if (std::ranges::count(joins_, predicate, &Join::supporter) == 0) continue;
    for (const AtomId atom : world.atoms().atoms_of(PredicateId{predicate})) {
      if (world.holds(atom)) count({atom, true}, affected);
    }
  }
}

void GoalSupports::add_joins(const pddl::Atom& added, const Conjunction& condition) {
  for (const auto& [needed, positive] : condition.literals) {
    if (!positive || world_.domain().predicates[needed.predicate].is_static) continue;
    Join join{needed.predicate, added.predicate};
    for (const pddl::Term term : added.terms) {
      const auto found = std::ranges::find(needed.terms, term);
      if (found != needed.terms.end()) join.positions.push_back(found - needed.terms.begin());
    }
    if (join.positions.size() < added.terms.size() || std::ranges::count(joins_, join) > 0) continue;
    join_hashes_.push_back(hash_of(support(join)));
    joins_.push_back(std::move(join));
  }
}

GoalSupports::Matches GoalSupports::match(AtomId atom) {
  Matches found{static_cast<uint32_t>(matches_.size())};
  std::vector<ObjectId> arguments;
  for (uint32_t number = 0; number < joins_.size(); ++number) {
    const Join& join = joins_[number];
    if (join.supporter != world_.atoms().predicate(atom)) continue;
    arguments.clear();
    for (const uint32_t position : join.positions)
      arguments.push_back(world_.atoms().arguments(atom)[position]);
    const uint32_t goal = world_.goal().literal_of(world_.atoms().find(join.goal, arguments));
    if (goal == Goal::kNone) continue;
    matches_.push_back({goal, number});
    ++found.count;
  }
  return found;
}

void GoalSupports::count(Flip flip, std::vector<uint32_t>& affected) {
  if (flip.atom() >= matches_of_atom_.size()) matches_of_atom_.resize(world_.atoms().size());
  Matches& known = matches_of_atom_[flip.atom()];
  if (known.first == UINT32_MAX) known = match(flip.atom());
  for (const auto [goal, join] : std::span(matches_).subspan(known.first, known.count)) {
    uint32_t& supporters = counts_[goal * joins_.size() + join];
    if (flip.becomes_true() ? supporters++ > 0 : --supporters > 0) continue;
    hashes_[goal] += flip.becomes_true() ? join_hashes_[join] : -join_hashes_[join];
    affected.push_back(goal);
  }
}

Support GoalSupports::support(const Join& join) const {
  return {world_.domain().predicates[join.supporter].name, join.positions};
}

std::vector<Support> GoalSupports::supports(uint32_t goal) const {
  std::vector<Support> present;
  for (size_t join = 0; join < joins_.size(); ++join) {
    if (counts_[goal * joins_.size() + join] > 0) present.push_back(support(joins_[join]));
  }
  return present;
}

}  // namespace gander::planner
