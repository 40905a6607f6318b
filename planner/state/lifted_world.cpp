#include "planner/state/lifted_world.hpp"

#include <algorithm>

namespace gander::planner {
namespace {

constexpr uint8_t kListed = 1;
constexpr uint8_t kFlipped = 2;
constexpr size_t kFactsInFocus = 16;

inline void drop_repeats(std::vector<AtomId>& atoms) {
  if (atoms.size() < 2 || (atoms.size() == 2 && atoms[0] < atoms[1])) return;
  std::ranges::sort(atoms);
  atoms.erase(std::unique(atoms.begin(), atoms.end()), atoms.end());
}

}  // namespace

LiftedWorld::Journal::Journal(LiftedWorld& world) : world_(world) {
  world.journals_.push_back(this);
}

LiftedWorld::Journal::~Journal() {
  std::erase(world_.journals_, this);
}

void LiftedWorld::Journal::note(AtomId atom) {
  if (atom >= marks_.size()) marks_.resize(2 * atom + 1);
  if (marks_[atom] == 0) atoms_.push_back(atom);
  marks_[atom] = (marks_[atom] ^ kFlipped) | kListed;
}

void LiftedWorld::Journal::drain(std::vector<Flip>& flips) {
  flips.clear();
  for (const AtomId atom : atoms_) {
    if ((marks_[atom] & kFlipped) != 0) flips.emplace_back(atom, world_.holds(atom));
    marks_[atom] = 0;
  }
  atoms_.clear();
}

LiftedWorld::LiftedWorld(const pddl::Task& task, bool prune_symmetries)
    : database_(task),
      derived_(database_),
      goal_(database_),
      uses_(2 * domain().predicates.size()),
      position_indexes_(domain().predicates.size()) {
  grow_to(atoms().size());
  for (uint32_t number = 0; number < atoms().size(); ++number) {
    const AtomId atom{number};
    const pddl::Predicate& predicate = domain().predicates[atoms().predicate(atom)];
    if (database_.holds(atom)) set({atom, true}, !predicate.derived && !predicate.is_static);
  }
  for (const Flip literal : goal_.literals()) {
    unmet_goals_ += static_cast<int>(holds(literal.atom()) != literal.becomes_true());
  }
  if (prune_symmetries && !symmetry_.emplace(database_, goal_).is_possible()) symmetry_.reset();

  for (const pddl::Action& action : domain().actions) {
    const auto number = static_cast<uint32_t>(schemas_.size());
    Schema& schema = schemas_.emplace_back(Schema{to_conjunction(action.precondition)});
    binding_.resize(std::max(binding_.size(), action.variables.size()));
    for (const pddl::Effect& source : action.effects) {
      Effect& effect = schema.effects.emplace_back(Effect{source.literals});
      const Conjunction condition = to_conjunction(source.condition);
      if (condition.is_trivial() && source.variables.empty()) continue;
      effect.condition.emplace(database_, action.variables, condition, source.variables);
    }
    for (uint32_t index = 0; index < schema.precondition.literals.size(); ++index) {
      const auto& [atom, positive] = schema.precondition.literals[index];
      if (domain().predicates[atom.predicate].is_static) continue;
      uses_[2 * atom.predicate + static_cast<int>(positive)].push_back({number, index});
      auto& indexes = position_indexes_[atom.predicate];
      for (uint32_t position = indexes.size(); positive && position < atom.terms.size(); ++position) {
        indexes.push_back(&database_.index(atom.predicate, {position}));
      }
    }
  }
}

AtomId LiftedWorld::intern(PredicateId predicate, Tuple arguments) {
  const AtomId atom = database_.intern(predicate, arguments);
  grow_to(atoms().size());
  return atom;
}

Query::Pruning LiftedWorld::current_pruning() {
  if (symmetry_) symmetry_->update();
  return {symmetry_ ? &*symmetry_ : nullptr, focus_};
}

void LiftedWorld::generate(Successors& out, Budget& budget) {
  out.clear();
  const Query::Pruning pruning = current_pruning();
  for (uint32_t number = 0; number < schemas_.size(); ++number) {
    const pddl::Action& action = domain().actions[number];
    Schema& schema = schemas_[number];
    if (!schema.all)
      schema.all.emplace(database_, action.variables, schema.precondition, first_variables(action.arity));
    budget.spend(1);
    if (!schema.all->run(binding_, budget, [&] { return add_successor(number, out, budget); }, pruning))
      break;
  }
  grow_to(atoms().size());
}

void LiftedWorld::generate_using(std::span<const Flip> facts, Successors& out, Budget& budget) {
  out.clear();
  const Query::Pruning pruning = current_pruning();
  for (const Flip fact : facts) {
    for (Use& use : uses_[2 * atoms().predicate(fact.atom()) + static_cast<int>(fact.becomes_true())]) {
      if (!use.query) {
        const pddl::Action& action = domain().actions[use.schema];
        Conjunction rest = schemas_[use.schema].precondition;
        const pddl::Atom seed = rest.literals[use.literal].atom;
        rest.literals.erase(rest.literals.begin() + use.literal);
        use.query.emplace(database_, action.variables, rest, first_variables(action.arity), &seed);
      }
      const auto add = [&] { return add_successor(use.schema, out, budget); };
      use.query->run_from(atoms().arguments(fact.atom()), binding_, budget, add, pruning);
    }
  }
  grow_to(atoms().size());
}

void LiftedWorld::for_each_joint_step(std::span<const AtomId> supposed, Budget& budget,
                                      FunctionRef<void(const pddl::Step&, std::span<const AtomId>)> visit) {
  for (const AtomId atom : supposed) database_.apply({atom, true});
  budget.spend(4 * supposed.size());
  std::vector<AtomId> needed;
  for (uint32_t number = 0; number < schemas_.size(); ++number) {
    const pddl::Action& action = domain().actions[number];
    Schema& schema = schemas_[number];
    const Conjunction condition = relaxed(schema.precondition, domain());
    const auto changes = [&](const pddl::Literal& literal) {
      return !domain().predicates[literal.atom.predicate].is_static;
    };
    if (std::ranges::count_if(condition.literals, changes) < 2) continue;
    if (!schema.supposing)
      schema.supposing.emplace(database_, action.variables, condition, first_variables(action.arity));
    schema.supposing->run(binding_, budget, [&] {
      collect_flips(number, flips_, budget);
      if (std::ranges::none_of(flips_, &Flip::becomes_true)) return true;
      needed.clear();
      for (const pddl::Literal& literal : condition.literals) {
        if (!changes(literal)) continue;
        if (const AtomId atom = database_.find(literal.atom, binding_); !holds(atom)) needed.push_back(atom);
      }
      if (needed.size() >= 2) visit({number, {binding_.begin(), binding_.begin() + action.arity}}, needed);
      return true;
    });
  }
  for (const AtomId atom : supposed) database_.apply({atom, false});
  grow_to(atoms().size());
}

void LiftedWorld::add_facts_about(ObjectId object, std::vector<Flip>& facts) {
  for (uint32_t predicate = 0; predicate < position_indexes_.size(); ++predicate) {
    const auto& indexes = position_indexes_[predicate];
    for (Index* index : indexes) {
      const auto rows = database_.lookup(*index, Everywhere{object});
      const size_t stride = indexes.size() + 1;
      const size_t count =
          focus_ != nullptr ? std::min(rows.size() / stride, kFactsInFocus) : rows.size() / stride;
      for (size_t row = 0; row < count; ++row)
        facts.emplace_back(database_.atom_in_row(PredicateId{predicate}, rows[row * stride]), true);
    }
  }
}

bool LiftedWorld::add_successor(uint32_t schema, Successors& out, Budget& budget) {
  const pddl::Action& action = domain().actions[schema];
  const std::optional<Cost> cost = database_.cost(action, binding_);
  if (!cost) return true;
  collect_flips(schema, flips_, budget);
  if (flips_.empty()) return true;
  out.actions.add(schema);
  for (uint32_t parameter = 0; parameter < action.arity; ++parameter) out.actions.add(binding_[parameter]);
  out.actions.end_row();
  out.flips.push_back(flips_);
  out.costs.push_back(*cost);
  return true;
}

void LiftedWorld::add_successor(const pddl::Step& step, Successors& out, Budget& budget) {
  std::ranges::copy(step.arguments, binding_.begin());
  add_successor(step.action, out, budget);
  grow_to(atoms().size());
}

void LiftedWorld::collect_flips(uint32_t schema, std::vector<Flip>& flips, Budget& budget) {
  added_.clear();
  deleted_.clear();
  for (const Effect& effect : schemas_[schema].effects) {
    const auto collect = [&]() __attribute__((always_inline)) {
      budget.spend(1 + effect.literals.size());
      for (const auto& [atom, positive] : effect.literals) {
        if (positive) {
          added_.push_back(database_.intern(atom, binding_));
        } else if (const AtomId found = database_.find(atom, binding_); database_.holds(found)) {
          deleted_.push_back(found);
        }
      }
    };
    if (effect.condition) {
      effect.condition->for_each(binding_, budget, collect);
    } else {
      collect();
    }
  }
  drop_repeats(added_);
  drop_repeats(deleted_);
  flips.clear();
  for (const AtomId atom : deleted_) {
    if (!std::ranges::binary_search(added_, atom)) flips.emplace_back(atom, false);
  }
  for (const AtomId atom : added_) {
    if (!database_.holds(atom)) flips.emplace_back(atom, true);
  }
}

Cost LiftedWorld::effects(ActionCode action, std::vector<Flip>& flips) {
  for (size_t word = 1; word < action.size(); ++word) binding_[word - 1] = ObjectId{action[word]};
  Budget unlimited;
  collect_flips(action[0], flips, unlimited);
  return *database_.cost(domain().actions[action[0]], binding_);
}

std::optional<Cost> LiftedWorld::try_step(const pddl::Step& step, std::vector<Flip>& flips, Budget& budget) {
  const pddl::Action& action = domain().actions[step.action];
  Schema& schema = schemas_[step.action];
  if (!schema.check)
    schema.check.emplace(database_, action.variables, schema.precondition, std::span<const uint32_t>());
  std::ranges::copy(step.arguments, binding_.begin());
  budget.spend(schema.precondition.literals.size());
  if (!schema.check->holds(binding_, budget)) return std::nullopt;
  collect_flips(step.action, flips, budget);
  add_derived_flips(flips, budget);
  return database_.cost(action, binding_);
}

bool LiftedWorld::rebind(pddl::Step& step, Budget& budget) {
  const pddl::Action& action = domain().actions[step.action];
  Schema& schema = schemas_[step.action];
  if (!schema.rebinding) {
    std::vector<uint32_t> free = first_variables(action.arity);
    for (const pddl::Effect& effect : action.effects) {
      for (const auto& [atom, positive] : effect.literals) {
        if (!positive) continue;
        for (const uint32_t variable : variables_of(atom)) std::erase(free, variable);
      }
    }
    schema.rebinding.emplace(database_, action.variables, schema.precondition, free);
  }
  std::ranges::copy(step.arguments, binding_.begin());
  bool found = false;
  schema.rebinding->run(binding_, budget, [&] {
    std::copy_n(binding_.begin(), action.arity, step.arguments.begin());
    found = true;
    return false;
  });
  return found;
}

void LiftedWorld::add_derived_flips(std::vector<Flip>& flips, Budget& budget) {
  derived_.extend(flips, budget);
  grow_to(atoms().size());
}

void LiftedWorld::apply(std::span<const Flip> flips) {
  for (const Flip flip : flips) {
    const bool is_basic = !domain().predicates[atoms().predicate(flip.atom())].derived;
    set(flip, is_basic);
    database_.apply(flip);
    unmet_goals_ += goal_.unmet_change(flip);
    if (symmetry_ && is_basic) symmetry_->apply(flip);
    for (Journal* journal : journals_) journal->note(flip.atom());
  }
}

pddl::Step LiftedWorld::step_of(ActionCode action) const {
  pddl::Step step{action[0]};
  for (const uint32_t object : action.subspan(1)) step.arguments.push_back(ObjectId{object});
  return step;
}

}  // namespace gander::planner
