#include "planner/ground/ground_world.hpp"

namespace gander::planner {

GroundWorld::GroundWorld(const GroundTask& task)
    : task_(task), axioms_(task), is_caused_(size_t{2} * task.basic_atom_count) {
  grow_to(task.atom_count);
  for (const AtomId atom : task.initial_atoms) flips_.emplace_back(atom, true);
  axioms_.add_initial_flips(truth(), flips_);
  apply(flips_);
  trie_.emplace(task, truth());
}

void GroundWorld::generate(Successors& out, Budget& budget) {
  out.clear();
  trie_->find(truth(), applicable_, budget);
  for (const uint32_t& action : applicable_) {
    const Cost cost = effects({&action, 1}, flips_);
    if (!flips_.empty()) out.add({&action, 1}, flips_, cost);
    budget.spend(2 + (task_.effects[action].size() + task_.conditional_effects[action].size()) / 2);
  }
}

Cost GroundWorld::effects(ActionCode action, std::vector<Flip>& flips) {
  flips.clear();
  if (task_.conditional_effects[action[0]].empty()) {
    for (const Fact fact : task_.effects[action[0]]) {
      if (!holds_in(truth(), fact)) flips.push_back(fact);
    }
  } else {
    resolve_conditional_effects(action[0], flips);
  }
  return task_.costs[action[0]];
}

void GroundWorld::resolve_conditional_effects(uint32_t action, std::vector<Flip>& flips) {
  caused_.clear();
  const auto cause = [&](std::span<const Fact> facts) {
    for (const Fact fact : facts) {
      if (is_caused_[fact.index()] == 0) caused_.push_back(fact);
      is_caused_[fact.index()] = 1;
    }
  };
  cause(task_.effects[action]);
  for (const ConditionalEffect& effect : task_.conditional_effects[action]) {
    if (all_hold_in(truth(), effect.condition)) cause(effect.facts);
  }
  for (const Fact fact : caused_) {
    const bool is_beaten = !fact.becomes_true() && is_caused_[fact.reversed().index()] != 0;
    if (!is_beaten && !holds_in(truth(), fact)) flips.push_back(fact);
  }
  for (const Fact fact : caused_) is_caused_[fact.index()] = 0;
}

void GroundWorld::add_derived_flips(std::vector<Flip>& flips, Budget& budget) {
  axioms_.add_derived_flips(truth(), flips, budget);
}

void GroundWorld::apply(std::span<const Flip> flips) {
  for (const Flip flip : flips) set(flip, flip.atom() < task_.basic_atom_count);
}

pddl::Step GroundWorld::step_of(ActionCode action) const {
  const auto words = task_.steps[action[0]];
  pddl::Step step{words[0], {}};
  for (const uint32_t object : words.subspan(1)) step.arguments.push_back(pddl::ObjectId{object});
  return step;
}

}  // namespace gander::planner
