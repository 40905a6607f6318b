#include "planner/training/derived_tasks.hpp"

#include "planner/validation/validator.hpp"

namespace gander::planner {
namespace {

// Moves a part's objects and goal variables past those of the parts before it.
struct Shift {
  uint32_t constants;
  uint32_t objects;
  uint32_t variables;

  uint32_t object(uint32_t number) const { return number < constants ? number : number + objects; }

  std::vector<ObjectId> tuple(Tuple original) const {
    std::vector<ObjectId> shifted;
    for (const ObjectId number : original) shifted.push_back(ObjectId{object(number)});
    return shifted;
  }

  void apply(pddl::Formula& formula) const {
    for (pddl::Term& term : formula.atom.terms)
      term.index = term.is_variable ? term.index + variables : object(term.index);
    for (uint32_t& variable : formula.variables) variable += variables;
    for (pddl::Formula& child : formula.children) apply(child);
  }
};

void append(pddl::Task& whole, pddl::Plan& plan, const Lesson& lesson) {
  const pddl::Task& part = *lesson.task;
  const auto constants = static_cast<uint32_t>(part.domain->constants.size());
  const Shift shift{constants, static_cast<uint32_t>(whole.objects.size()) - constants,
                    static_cast<uint32_t>(whole.goal_variables.size())};
  whole.objects.insert(whole.objects.end(), part.objects.begin() + constants, part.objects.end());
  for (size_t predicate = 0; predicate < part.initial_atoms.size(); ++predicate) {
    const pddl::Tuples& tuples = part.initial_atoms[predicate];
    for (size_t row = 0; row < tuples.count; ++row)
      whole.initial_atoms[predicate].push_back(shift.tuple(tuples[row]));
  }
  for (size_t function = 0; function < part.function_values.size(); ++function) {
    for (const auto& [arguments, value] : part.function_values[function]) {
      whole.function_values[function].emplace(shift.tuple(arguments), value);
    }
  }
  whole.goal_variables.insert(whole.goal_variables.end(), part.goal_variables.begin(),
                              part.goal_variables.end());
  shift.apply(whole.goal.children.emplace_back(part.goal));
  for (const pddl::Step& step : lesson.plan->steps)
    plan.push_back({step.action, shift.tuple(step.arguments)});
}

}  // namespace

pddl::Task task_after(const pddl::Task& task, std::span<const pddl::Step> steps) {
  LiftedWorld world(task, false);
  Budget unlimited;
  std::vector<Flip> flips;
  for (const pddl::Step& step : steps) {
    world.try_step(step, flips, unlimited).value();
    world.apply(flips);
  }
  pddl::Task rest = task;
  for (uint32_t predicate = 0; predicate < rest.initial_atoms.size(); ++predicate) {
    if (task.domain->predicates[predicate].derived) continue;
    pddl::Tuples& tuples =
        rest.initial_atoms[predicate] = {.arity = task.domain->predicates[predicate].arity};
    for (const AtomId atom : world.atoms().atoms_of(PredicateId{predicate})) {
      if (world.holds(atom)) tuples.push_back(world.atoms().arguments(atom));
    }
  }
  return rest;
}

std::optional<Lesson> side_by_side(std::span<const Lesson* const> parts) {
  auto whole = std::make_shared<pddl::Task>(*parts[0]->task);
  whole->goal = {.children = {parts[0]->task->goal}};
  pddl::Plan plan = parts[0]->plan->steps;
  for (const Lesson* part : parts.subspan(1)) append(*whole, plan, *part);
  const Verdict verdict = validate(*whole, plan);
  if (!verdict.valid) return std::nullopt;
  return Lesson{"", std::move(whole), PricedPlan{std::move(plan), verdict.cost}};
}

}  // namespace gander::planner
