#include "planner/validation/validator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

#include "base/jagged.hpp"
#include "planner/validation/database.hpp"
#include "planner/validation/derivation.hpp"
#include "planner/validation/evaluator.hpp"
#include "planner/validation/explanation.hpp"

namespace gander::planner {
namespace {

using validation::Evaluator;
using Fault = std::optional<std::string>;

class Execution {
 public:
  explicit Execution(const pddl::Task& task)
      : task_(task), database_(task), derivation_(database_), schemas_(task.domain->actions.size()) {}

  pddl::Cost cost() const { return cost_; }

  Fault apply(const pddl::Step& step) {
    const pddl::Action& action = task_.domain->actions[step.action];
    auto& [evaluator, strata] = schema(step.action);
    for (uint32_t parameter = 0; parameter < action.arity; ++parameter) {
      if (evaluator.bind(parameter, step.arguments[parameter])) continue;
      const pddl::Variable& variable = action.variables[parameter];
      return fmt::format("{} is not of type {}, as {} requires",
                         task_.objects[step.arguments[parameter]].name,
                         validation::describe_types(*task_.domain, variable.types), variable.name);
    }
    derivation_.update(strata);
    if (!evaluator.holds(action.precondition)) {
      return fmt::format("the precondition {} is false",
                         describe_false_part(task_, action.variables, evaluator, action.precondition));
    }
    if (Fault fault = pay(action, evaluator)) return fault;
    collect_changes(action, evaluator);
    make_changes();
    return std::nullopt;
  }

  Fault check_goal() {
    derivation_.update(derivation_.strata_for(std::array{&task_.goal}));
    Evaluator evaluator(database_, task_.goal_variables);
    if (evaluator.holds(task_.goal)) return std::nullopt;
    return fmt::format("the goal is not reached: {} is false",
                       describe_false_part(task_, task_.goal_variables, evaluator, task_.goal));
  }

 private:
  struct Schema {
    Evaluator evaluator;
    std::vector<uint32_t> strata;
  };

  Schema& schema(uint32_t index) {
    if (!schemas_[index]) {
      const pddl::Action& action = task_.domain->actions[index];
      std::vector<const pddl::Formula*> conditions{&action.precondition};
      for (const pddl::Effect& effect : action.effects) conditions.push_back(&effect.condition);
      schemas_[index].emplace(Schema{{database_, action.variables}, derivation_.strata_for(conditions)});
    }
    return *schemas_[index];
  }

  Fault pay(const pddl::Action& action, Evaluator& evaluator) {
    if (!task_.has_action_costs) {
      ++cost_;
      return std::nullopt;
    }
    pddl::Cost cost = action.constant_cost;
    for (const pddl::FunctionTerm& term : action.cost_functions) {
      const std::vector<pddl::ObjectId>& arguments = evaluator.values(term.terms);
      const auto& values = task_.function_values[term.function];
      const auto found = values.find(arguments);
      if (found == values.end()) {
        std::string text = task_.domain->functions[term.function].name;
        for (const pddl::ObjectId object : arguments) text += ' ' + task_.objects[object].name;
        return fmt::format("its cost ({}) has no value", text);
      }
      cost += found->second;
    }
    cost_ += cost;
    return std::nullopt;
  }

  // Every condition sees the state before the step, so nothing changes until all are evaluated.
  void collect_changes(const pddl::Action& action, Evaluator& evaluator) {
    changes_.clear();
    changed_objects_.clear();
    for (const pddl::Effect& effect : action.effects) {
      const auto fire = [&] {
        for (const pddl::Literal& literal : effect.literals) {
          changes_.push_back(&literal);
          changed_objects_.push_back(evaluator.values(literal.atom.terms));
        }
        return false;
      };
      if (!effect.variables.empty()) {
        evaluator.search({&effect.condition, true}, effect.variables, fire);
      } else if (evaluator.holds(effect.condition)) {
        fire();
      }
    }
  }

  void make_changes() {
    for (const bool adding : {false, true}) {
      for (size_t change = 0; change < changes_.size(); ++change) {
        if (changes_[change]->positive != adding) continue;
        const pddl::PredicateId predicate = changes_[change]->atom.predicate;
        validation::Relation& relation = database_[predicate];
        const validation::Tuple objects = changed_objects_[change];
        if (adding ? relation.insert(objects) : relation.erase(objects)) database_.note_change(predicate);
      }
    }
  }

  const pddl::Task& task_;
  validation::Database database_;
  validation::Derivation derivation_;
  std::vector<std::optional<Schema>> schemas_;  // By action, once the plan has used it.
  std::vector<const pddl::Literal*> changes_;
  Jagged<pddl::ObjectId> changed_objects_;  // By change.
  pddl::Cost cost_ = 0;
};

// Plans from a file always are, but a faulty search must get a verdict too.
bool is_well_formed(const pddl::Task& task, const pddl::Step& step) {
  const std::vector<pddl::Action>& actions = task.domain->actions;
  return step.action < actions.size() && step.arguments.size() == actions[step.action].arity &&
         std::ranges::all_of(step.arguments, [&](pddl::ObjectId id) { return id < task.objects.size(); });
}

}  // namespace

Verdict validate(const pddl::Task& task, const pddl::Plan& plan) {
  Execution execution(task);
  for (size_t number = 1; number <= plan.size(); ++number) {
    const pddl::Step& step = plan[number - 1];
    if (!is_well_formed(task, step)) {
      return {false, execution.cost(), number, fmt::format("step {} is not an action of this task", number)};
    }
    if (const Fault fault = execution.apply(step)) {
      return {false, execution.cost(), number,
              fmt::format("step {}, {}: {}", number, pddl::format_step(task, step), *fault)};
    }
  }
  const Fault fault = execution.check_goal();
  return {!fault, execution.cost(), 0, fault.value_or("")};
}

}  // namespace gander::planner
