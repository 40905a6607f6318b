#include "planner/ilg/goal_distances.hpp"

#include <algorithm>
#include <set>

#include "planner/ground/reachability.hpp"

namespace gander::planner {
namespace {

constexpr uint64_t kMaxWork = 3 * Budget::kPerSecond;

// An action's way of taking an object from one place to another.
struct Move {
  const pddl::Action* action;
  const pddl::Effect* effect;
  const pddl::Atom* deleted;
  const pddl::Atom* added;
  Place from;
  Place to;
};

void add_moves(const pddl::Action& action, const pddl::Effect& effect, Place to, std::vector<Move>& moves) {
  for (const auto& [added, is_added] : effect.literals) {
    if (!is_added || added.predicate != to.predicate) continue;
    for (const auto& [deleted, is_kept] : effect.literals) {
      for (uint32_t position = 0; !is_kept && position < deleted.terms.size(); ++position) {
        if (deleted.terms[position] != added.terms[to.position]) continue;
        moves.push_back({&action, &effect, &deleted, &added, {deleted.predicate, position}, to});
      }
    }
  }
}

// The moves that can lead to `target`, directly or not.
std::vector<Move> moves_towards(const pddl::Domain& domain, Place target) {
  std::vector<Move> moves;
  std::set<Place> seen;
  const auto reach = [&](Place place) {
    if (!seen.insert(place).second) return;
    for (const pddl::Action& action : domain.actions) {
      for (const pddl::Effect& effect : action.effects) add_moves(action, effect, place, moves);
    }
  };
  reach(target);
  size_t next = 0;
  while (next < moves.size()) reach(moves[next++].from);
  return moves;
}

// Finds the deleted atoms, given the added one.
Query backward_query(Database& database, const Move& move) {
  Conjunction body = to_conjunction(move.action->precondition);
  body.append(to_conjunction(move.effect->condition));
  body = relaxed(body, database.domain());
  body.literals.push_back({*move.deleted});
  body.variables = first_variables(move.action->arity);
  body.append({.variables = move.effect->variables});
  return {database, move.action->variables, body, variables_of(*move.deleted), move.added};
}

}  // namespace

std::vector<Place> GoalDistances::candidate_places(const LiftedWorld& world) {
  std::vector<Place> places = goal_places(world);
  std::erase_if(places, [&](Place place) { return moves_towards(world.domain(), place).empty(); });
  return places;
}

GoalDistances::GoalDistances(const LiftedWorld& world, std::span<const Place> places, Budget& budget)
    : world_(world), tables_(places.size()) {
  if (places.empty()) return;
  // The limit is its own, so that a score does not depend on how a search was sliced.
  const bool complete = budget.overdraw(kMaxWork, [&](Budget& own) {
    if (!add_reachable_atoms(reachable_.emplace(world.task()), own)) return false;
    for (size_t number = 0; number < places.size(); ++number) {
      if (!measure(places[number], tables_[number], own)) return false;
    }
    return true;
  });
  if (complete) return;
  tables_.clear();
  reachable_.reset();
}

bool GoalDistances::measure(Place place, Table& table, Budget& budget) {
  const AtomTable& atoms = reachable_->atoms();
  const std::vector<Move> moves = moves_towards(world_.domain(), place);
  const auto steps_at = [&](Place at) {
    return &table.steps.try_emplace(at, atoms.atoms_of(at.predicate).size(), kNoRoute).first->second;
  };
  std::vector<Query> queries;
  Binding binding;
  for (const Move& move : moves) {
    queries.push_back(backward_query(*reachable_, move));
    binding.resize(std::max(binding.size(), move.action->variables.size()));
    steps_at(move.from);
  }

  std::vector<std::vector<AtomId>> goals(world_.task().objects.size());
  for (const Flip goal : world_.goal().literals()) {
    if (!goal.becomes_true() || world_.atoms().predicate(goal.atom()) != place.predicate) continue;
    const Tuple arguments = world_.atoms().arguments(goal.atom());
    goals[arguments[place.position]].push_back(atoms.find(place.predicate, arguments));
  }
  table.is_measured.resize(goals.size());
  for (size_t object = 0; object < goals.size(); ++object) {
    if (goals[object].size() != 1 || goals[object][0] == kNoAtom) continue;
    table.is_measured[object] = 1;
    std::vector<std::pair<Place, AtomId>> queue{{place, goals[object][0]}};
    (*steps_at(place))[atoms.row(goals[object][0])] = 0;
    for (size_t next = 0; next < queue.size(); ++next) {
      const Place at = queue[next].first;
      const AtomId atom = queue[next].second;
      const int32_t distance = (*steps_at(at))[atoms.row(atom)] + 1;
      for (size_t number = 0; number < moves.size(); ++number) {
        const Move& move = moves[number];
        if (move.to != at) continue;
        std::vector<int32_t>& steps = *steps_at(move.from);
        const bool finished = queries[number].run_from(atoms.arguments(atom), binding, budget, [&] {
          const AtomId before = reachable_->find(*move.deleted, binding);
          budget.spend(1);
          if (steps[atoms.row(before)] == kNoRoute) {
            steps[atoms.row(before)] = distance;
            queue.emplace_back(move.from, before);
          }
          return true;
        });
        if (!finished) return false;
      }
    }
  }
  return true;
}

void GoalDistances::for_each_measure(AtomId atom,
                                     FunctionRef<void(size_t, ObjectId, int32_t)> visitor) const {
  const PredicateId predicate = world_.atoms().predicate(atom);
  const Tuple arguments = world_.atoms().arguments(atom);
  for (size_t number = 0; number < tables_.size(); ++number) {
    for (const auto& [at, steps] : tables_[number].steps) {
      if (at.predicate != predicate || tables_[number].is_measured[arguments[at.position]] == 0) continue;
      visitor(number, arguments[at.position],
              steps[reachable_->atoms().row(reachable_->atoms().find(predicate, arguments))]);
    }
  }
}

}  // namespace gander::planner
