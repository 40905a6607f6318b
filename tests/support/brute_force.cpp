#include "tests/support/brute_force.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <numeric>
#include <utility>

#include "pddl/reader.hpp"

namespace gander::test {

using pddl::Cost;
using pddl::Formula;
using pddl::ObjectId;
using Kind = Formula::Kind;

BruteForce::BruteForce(const pddl::Task& task) : task_(task) {
  for (uint32_t predicate = 0; predicate < task.initial_atoms.size(); ++predicate) {
    const pddl::Tuples& atoms = task.initial_atoms[predicate];
    for (size_t row = 0; row < atoms.count; ++row)
      state_.insert({predicate, {atoms[row].begin(), atoms[row].end()}});
  }
  derive();
  for (uint32_t number = 0; number < task.domain->actions.size(); ++number) {
    const pddl::Action& action = task.domain->actions[number];
    enter(action.variables, {});
    for_all_tuples(action.arity, [&](const auto& arguments) { steps_.push_back({number, arguments}); });
  }
}

std::optional<Cost> BruteForce::apply(const pddl::Step& step) {
  const pddl::Action& action = task_.domain->actions[step.action];
  enter(action.variables, step.arguments);
  const std::optional<Cost> cost = cost_of(action);
  if (!cost || !holds(action.precondition)) return std::nullopt;
  State added;
  State deleted;
  for (const pddl::Effect& effect : action.effects) {
    for_all(effect.variables, [&] {
      if (!holds(effect.condition)) return;
      for (const auto& [atom, positive] : effect.literals)
        (positive ? added : deleted).emplace(atom.predicate, ground(atom.terms));
    });
  }
  std::erase_if(state_, [&](const Fact& fact) {
    return deleted.contains(fact) || task_.domain->predicates[fact.first].derived;
  });
  state_.merge(added);
  derive();
  return cost;
}

bool BruteForce::is_goal() {
  enter(task_.goal_variables, {});
  return holds(task_.goal);
}

Formula BruteForce::describe_state() {
  Formula goal;
  for (uint32_t predicate = 0; predicate < task_.domain->predicates.size(); ++predicate) {
    const std::vector<pddl::Variable> variables(task_.domain->predicates[predicate].arity,
                                                {"?x", {pddl::kObjectType}});
    enter(variables, {});
    for_all_tuples(variables.size(), [&](const auto& arguments) {
      Formula atom{.kind = Kind::atom, .atom = {pddl::PredicateId{predicate}, {}}};
      for (const ObjectId object : arguments) atom.atom.terms.push_back({false, object});
      goal.children.push_back(state_.contains({predicate, arguments})
                                  ? atom
                                  : Formula{.kind = Kind::negation, .children = {atom}});
    });
  }
  return goal;
}

std::optional<std::map<BruteForce::State, Cost>> BruteForce::reachable_states(size_t limit) {
  std::map<State, Cost> costs{{state_, 0}};
  std::set<std::pair<Cost, State>> open{{0, state_}};
  while (!open.empty()) {
    const auto [cost, state] = open.extract(open.begin()).value();
    state_ = state;
    for (const pddl::Step& step : steps_) {
      const std::optional<Cost> price = apply(step);
      if (!price) continue;
      if (const auto known = costs.find(state_); known == costs.end() || cost + *price < known->second)
        open.emplace(costs[state_] = cost + *price, state_);
      if (costs.size() > limit) return std::nullopt;
      state_ = state;
    }
  }
  return costs;
}

void BruteForce::enter(const std::vector<pddl::Variable>& variables, std::vector<ObjectId> arguments) {
  variables_ = variables;
  bindings_ = std::move(arguments);
  bindings_.resize(variables.size());
}

std::vector<ObjectId> BruteForce::ground(const std::vector<pddl::Term>& terms) const {
  std::vector<ObjectId> objects;
  objects.reserve(terms.size());
  for (const auto [is_variable, index] : terms)
    objects.push_back(is_variable ? bindings_[index] : ObjectId{index});
  return objects;
}

void BruteForce::for_all(std::span<const uint32_t> variables, const std::function<void()>& visit) {
  if (variables.empty()) return visit();
  const auto [range, is_new] = ranges_.try_emplace(variables_[variables.front()].types);
  if (is_new) range->second = objects_of_types(task_, range->first);
  for (const ObjectId object : range->second) {
    bindings_[variables.front()] = object;
    for_all(variables.subspan(1), visit);
  }
}

void BruteForce::for_all_tuples(uint32_t arity,
                                const std::function<void(const std::vector<ObjectId>&)>& visit) {
  std::vector<uint32_t> variables(arity);
  std::iota(variables.begin(), variables.end(), 0);
  for_all(variables, [&] { visit({bindings_.begin(), bindings_.begin() + arity}); });
}

bool BruteForce::holds(const Formula& formula) {
  const Fact fact{formula.atom.predicate, ground(formula.atom.terms)};
  if (formula.kind == Kind::atom) return state_.contains(fact);
  if (formula.kind == Kind::equality) return fact.second[0] == fact.second[1];
  if (formula.kind == Kind::negation) return !holds(formula.children[0]);
  const bool needs_all = formula.kind == Kind::conjunction || formula.kind == Kind::forall;
  bool is_decided = false;
  for_all(formula.variables, [&] {
    for (const Formula& child : formula.children) is_decided = is_decided || holds(child) != needs_all;
  });
  return is_decided != needs_all;
}

std::optional<Cost> BruteForce::cost_of(const pddl::Action& action) const {
  if (!task_.has_action_costs) return 1;
  Cost cost = action.constant_cost;
  for (const auto& [function, terms] : action.cost_functions) {
    const auto value = task_.function_values[function].find(ground(terms));
    if (value == task_.function_values[function].end()) return std::nullopt;
    cost += value->second;
  }
  return cost;
}

void BruteForce::derive() {
  if (task_.domain->strata.empty()) return;
  const auto [known, is_new] = derivations_.try_emplace(state_);
  if (!is_new) return set_state(known->second);
  for (const pddl::Stratum& stratum : task_.domain->strata) {
    for (size_t before = SIZE_MAX; std::exchange(before, state_.size()) != state_.size();) {
      for (const pddl::Rule& rule : stratum.rules) {
        enter(rule.variables, {});
        for_all_tuples(task_.domain->predicates[rule.head].arity, [&](const auto& arguments) {
          if (holds(rule.body)) state_.emplace(rule.head, arguments);
        });
      }
    }
  }
  known->second = state_;
}

namespace {

std::optional<Cost> cheapest_goal(const pddl::Task& task, const std::map<BruteForce::State, Cost>& states) {
  BruteForce reference(task);
  std::optional<Cost> best;
  for (const auto& [state, cost] : states) {
    if (best && cost >= *best) continue;
    reference.set_state(state);
    if (reference.is_goal()) best = cost;
  }
  return best;
}

// Most of the literals that tell a random state from the initial one.
std::string goal_of_a_state(const pddl::Task& task, const std::map<BruteForce::State, Cost>& states,
                            Random& random) {
  const BruteForce::State& state = std::next(states.begin(), random.below(states.size()))->first;
  std::vector<BruteForce::Fact> changed;
  std::ranges::set_symmetric_difference(state, BruteForce(task).state(), std::back_inserter(changed));
  std::string goal = "(and";
  for (const BruteForce::Fact& fact : changed) {
    std::string atom = '(' + task.domain->predicates[fact.first].name;
    for (const ObjectId object : fact.second) atom += ' ' + task.objects[object].name;
    if (random.chance(0.8)) goal += state.contains(fact) ? atom + ')' : "(not " + atom + "))";
  }
  return goal + ')';
}

std::optional<SolvedTask> solved_task(uint64_t seed, const TaskShape& shape, size_t most_states) {
  Random random(seed);
  RandomTask generator(random, shape);
  TaskText text = generator.make();
  SolvedTask best{seed, text, text.parse()};
  const auto states = BruteForce(best.task).reachable_states(most_states);
  if (!states || states->size() < 8) return std::nullopt;
  best.optimal_cost = cheapest_goal(best.task, *states);
  for (int left = seed % 7 == 0 ? 0 : 15; left > 0; --left) {
    text.goal = generator.goal();
    if (left <= 4 && seed % 7 > 1) {
      const std::string far = goal_of_a_state(best.task, *states, random);
      text.goal = left == 1 ? far : fmt::format("({} {} {})", left == 2 ? "or" : "and", far, text.goal);
    }
    pddl::Task task = pddl::parse_task(best.task.domain, text.problem());
    if (const auto cost = cheapest_goal(task, *states); cost > best.optimal_cost)
      best = {seed, text, std::move(task), cost};
  }
  return best;
}

}  // namespace

const std::vector<SolvedTask>& solved_tasks() {
  static const std::vector<SolvedTask> all = [] {
    std::vector<SolvedTask> tasks;
    uint64_t seed = 0;
    for (; tasks.size() < seed_count(150); ++seed) {
      if (auto task = solved_task(seed, TaskShape::of(seed), 120)) tasks.push_back(std::move(*task));
    }
    for (; tasks.size() < seed_count(165); ++seed) {
      TaskShape crowded = TaskShape::of(seed);
      crowded.twins = 3 + static_cast<int>(seed % 4);
      if (auto task = solved_task(seed, crowded, 300)) tasks.push_back(std::move(*task));
    }
    return tasks;
  }();
  return all;
}

uint64_t seed_count(uint64_t usual) {
  const char* factor = std::getenv("GANDER_SEED_FACTOR");
  return factor == nullptr ? usual : usual * std::stoull(factor);
}

}  // namespace gander::test
