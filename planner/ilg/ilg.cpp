#include "planner/ilg/ilg.hpp"

#include <algorithm>

namespace gander::planner {
namespace {

std::vector<Kind> kinds_of_objects(const pddl::Task& task) {
  const pddl::Domain& domain = *task.domain;
  std::vector<Kind> kinds(task.objects.size());
  for (size_t object = 0; object < kinds.size(); ++object) {
    for (const pddl::TypeId type : task.objects[object].types)
      kinds[object].push_back("- " + domain.types[type].name);
    if (object < domain.constants.size()) kinds[object].push_back("= " + task.objects[object].name);
  }
  for (size_t number = 0; number < domain.predicates.size(); ++number) {
    const pddl::Predicate& predicate = domain.predicates[number];
    if (!predicate.is_static || predicate.arity != 1) continue;
    for (const ObjectId object : task.initial_atoms[number].objects) kinds[object].push_back(predicate.name);
  }
  for (Kind& kind : kinds) {
    std::ranges::sort(kind);
    kind.erase(std::unique(kind.begin(), kind.end()), kind.end());
  }
  return kinds;
}

}  // namespace

Ilg::Ilg(const LiftedWorld& world, const IlgOptions& options)
    : world_(world),
      order_(world, options.order_rules),
      supports_(world, options.supports),
      kinds_(options.kinds ? kinds_of_objects(world.task())
                           : std::vector<Kind>(world.task().objects.size())) {
  for (uint32_t object = 0; object < kinds_.size(); ++object) {
    kind_hashes_.push_back(hash_of(kinds_[object]));
    graph_.add_node(label_of(meaning(ObjectId{object})));
  }
  for (const pddl::Predicate& predicate : world.domain().predicates) {
    predicate_hashes_.push_back(hash_of(predicate.name));
  }
  for (uint32_t number = 0; number < predicate_hashes_.size(); ++number) {
    const pddl::Predicate& predicate = world.domain().predicates[number];
    if (predicate.is_static && (!options.static_atoms || (options.kinds && predicate.arity == 1))) continue;
    for (const AtomId atom : world.atoms().atoms_of(PredicateId{number})) {
      if (!world.holds(atom) && world.goal().literal_of(atom) == Goal::kNone) continue;
      record(atom).node = graph_.upcoming_node(edit_.added.size());
      add(atom);
    }
  }
  graph_.apply(edit_);
}

inline Ilg::AtomRecord& Ilg::record(AtomId atom) {
  if (atom >= atoms_.size()) atoms_.resize(world_.atoms().size());
  AtomRecord& known = atoms_[atom];
  if (known.stem == 0) {
    known.stem = predicate_hashes_[world_.atoms().predicate(atom)];
    for (const ObjectId object : world_.atoms().arguments(atom))
      known.stem = combine(known.stem, kind_hashes_[object]);
  }
  return known;
}

Status Ilg::status(AtomId atom) const {
  const uint32_t goal = world_.goal().literal_of(atom);
  if (goal == Goal::kNone) return {};
  return {true, !world_.goal().literals()[goal].becomes_true(), order_.is_met(goal), order_.is_waiting(goal)};
}

Meaning Ilg::meaning(AtomId atom) const {
  Meaning result{world_.domain().predicates[world_.atoms().predicate(atom)].name, status(atom)};
  for (const ObjectId object : world_.atoms().arguments(atom)) result.kinds.push_back(kinds_[object]);
  if (result.status.is_goal) result.supports = supports_.supports(world_.goal().literal_of(atom));
  return result;
}

void Ilg::add_meanings(std::map<learning::Label, Meaning>& meanings) const {
  const auto add = [&](learning::Node node, auto thing) {
    if (node != learning::kNoNode && !meanings.contains(graph_.label(node)))
      meanings.emplace(graph_.label(node), meaning(thing));
  };
  for (uint32_t object = 0; object < kinds_.size(); ++object) add(learning::Node{object}, ObjectId{object});
  for (uint32_t atom = 0; atom < atoms_.size(); ++atom) add(atoms_[atom].node, AtomId{atom});
}

inline learning::Label Ilg::label(AtomId atom) {
  const uint32_t goal = world_.goal().literal_of(atom);
  return record(atom).stem + (goal == Goal::kNone ? 0 : status(atom).code() + supports_.hash(goal));
}

void Ilg::add(AtomId atom) {
  edit_.added.emplace_back(label(atom), learning::Side::relation);
  uint32_t position = 0;
  for (const ObjectId object : world_.atoms().arguments(atom))
    edit_.added_edges.add(static_cast<learning::Node>(object), position++);
  edit_.added_edges.end_row();
}

void Ilg::describe(std::span<const Flip> flips) {
  edit_.clear();
  toggled_goals_.clear();
  affected_goals_.clear();
  for (const Flip flip : flips) {
    if (const uint32_t goal = world_.goal().literal_of(flip.atom()); goal != Goal::kNone) {
      order_.toggle(goal, affected_goals_);
      toggled_goals_.push_back(goal);
    } else if (flip.becomes_true()) {
      add(flip.atom());
    } else {
      edit_.removed.push_back(atoms_[flip.atom()].node);
    }
  }
  for (const Flip flip : flips) supports_.apply(flip, affected_goals_);
  if (affected_goals_.size() > 1) {
    std::ranges::sort(affected_goals_);
    affected_goals_.erase(std::unique(affected_goals_.begin(), affected_goals_.end()), affected_goals_.end());
  }
  for (const uint32_t goal : affected_goals_) {
    const AtomId atom = world_.goal().literals()[goal].atom();
    if (node_of(atom) == learning::kNoNode) continue;
    edit_.relabelled.emplace_back(atoms_[atom].node, label(atom));
  }
}

const learning::GraphEdit& Ilg::edit_for(std::span<const Flip> flips) {
  describe(flips);
  for (const uint32_t goal : toggled_goals_) order_.toggle(goal, affected_goals_);
  for (const Flip flip : flips) supports_.apply(flip.reversed(), affected_goals_);
  return edit_;
}

const learning::GraphEdit& Ilg::advance(std::span<const Flip> flips) {
  describe(flips);
  size_t additions = 0;
  for (const Flip flip : flips) {
    if (world_.goal().literal_of(flip.atom()) != Goal::kNone) continue;
    atoms_[flip.atom()].node = flip.becomes_true() ? graph_.upcoming_node(additions++) : learning::kNoNode;
  }
  return edit_;
}

}  // namespace gander::planner
