// Compares the validator with the semantics of PDDL written as plainly as possible, on random tasks.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>
#include <set>

#include "base/random.hpp"
#include "pddl/reader.hpp"
#include "planner/validation/validator.hpp"

namespace gander::planner {
namespace {

using pddl::Formula;
using pddl::ObjectId;
using Kind = Formula::Kind;
using Terms = std::vector<std::string>;

class RandomTask {
 public:
  explicit RandomTask(Random& random) : random_(random) {}

  pddl::Task make() {
    std::string domain = R"((define (domain d) (:types a b - c empty) (:constants k - a)
        (:predicates (p0) (p1 ?x) (p2 ?x ?y) (p3 ?x ?y) (p4 ?x) (p5 ?x ?y) (p6 ?x)))";
    for (const int head : {4, 5, 5, 6}) domain += rule(head);
    positive_limit_ = negative_limit_ = kArities.size();
    for (int action = 0; action < 3; ++action) {
      const Terms terms{"k", "?x", "?y"};
      const std::string precondition = formula(2, true, terms);
      domain +=
          fmt::format("(:action a{} :parameters (?x ?y) :precondition {} :effect (and", action, precondition);
      for (int count = 0; count < 3; ++count) domain += effect(3, terms);
      domain += "))";
    }
    std::string problem = "(define (problem p) (:objects m - a n - b o) (:goal ()) (:init";
    for (int count = 0; count < 12; ++count) problem += atom(kBasicCount, {"k", "m", "n", "o"});
    return pddl::parse_task(pddl::parse_domain(domain + ")"), problem + "))");
  }

 private:
  static constexpr std::array kArities{0, 1, 2, 2, 1, 2, 1};
  static constexpr size_t kBasicCount = 4;

  std::string variable(const std::string& name, Terms& terms) {
    static constexpr std::array kTypes{"object", "object", "object",           "c",
                                       "c",      "a",      "(either b empty)", "empty"};
    terms.insert(terms.end(), 2, name);
    return fmt::format(" {} - {}", name, random_.pick(kTypes));
  }

  std::string quantified_variables(Terms& terms) {
    const std::string first = variable(random_.chance(0.5) ? "?u" : "?x", terms);
    return random_.chance(0.3) ? first + variable("?v", terms) : first;
  }

  // p4 and p5 may use each other, and p6 may use them and their negations.
  std::string rule(int head) {
    positive_limit_ = head == 6 ? 7 : 6;
    negative_limit_ = head == 6 ? 6 : kBasicCount;
    Terms terms{"k"};
    std::string variables = variable("?x", terms);
    if (kArities[head] == 2) variables += variable("?y", terms);
    return fmt::format("(:derived (p{}{}) {})", head, variables, formula(3, true, terms));
  }

  std::string atom(size_t limit, const Terms& terms) {
    const size_t predicate = random_.below(limit);
    std::string text = fmt::format("(p{}", predicate);
    for (int count = 0; count < kArities[predicate]; ++count) text += ' ' + random_.pick(terms);
    return text + ')';
  }

  std::string formula(int depth, bool positive, Terms terms) {
    const uint32_t choice = depth == 0 ? 0 : random_.below(9);
    if (choice <= 1) return atom(positive ? positive_limit_ : negative_limit_, terms);
    if (choice == 2) return fmt::format("(= {} {})", terms.back(), random_.pick(terms));
    if (choice == 3) return fmt::format("(not {})", formula(depth - 1, !positive, terms));
    if (choice <= 5) {
      const std::string variables = quantified_variables(terms);
      return fmt::format("({} ({}) {})", choice == 4 ? "exists" : "forall", variables,
                         formula(depth - 1, positive, terms));
    }
    const std::string first = formula(depth - 1, positive != (choice == 8), terms);
    return fmt::format("({} {} {})", std::array{"and", "or", "imply"}[choice - 6], first,
                       formula(depth - 1, positive, terms));
  }

  std::string effect(int depth, Terms terms) {
    const uint32_t choice = random_.below(depth == 0 ? 2 : 6);
    if (choice == 0) return atom(kBasicCount, terms);
    if (choice == 1) return fmt::format("(not {})", atom(kBasicCount, terms));
    const std::string head =
        choice <= 3 ? "when " + formula(2, true, terms) : "forall (" + quantified_variables(terms) + ")";
    return fmt::format("({} {})", head, effect(depth - 1, terms));
  }

  Random& random_;
  size_t positive_limit_ = 0;  // The predicates that a formula may use.
  size_t negative_limit_ = 0;
};

class BruteForce {
 public:
  explicit BruteForce(const pddl::Task& task) : task_(task) {
    for (uint32_t predicate = 0; predicate < task.initial_atoms.size(); ++predicate) {
      const pddl::Tuples& atoms = task.initial_atoms[predicate];
      for (size_t row = 0; row < atoms.count; ++row) {
        state_.insert({predicate, {atoms[row].begin(), atoms[row].end()}});
      }
    }
    derive();
  }

  bool apply(const pddl::Step& step) {
    const pddl::Action& action = task_.domain->actions[step.action];
    enter(action.variables, step.arguments);
    if (!holds(action.precondition)) return false;
    State added;
    State deleted;
    for (const pddl::Effect& effect : action.effects) {
      for_all(effect.variables, [&] {
        if (!holds(effect.condition)) return;
        for (const auto& [atom, positive] : effect.literals)
          (positive ? added : deleted).insert(ground(atom));
      });
    }
    std::erase_if(state_, [&](const Fact& fact) {
      return deleted.contains(fact) || task_.domain->predicates[fact.first].derived;
    });
    state_.merge(added);
    derive();
    return true;
  }

  // A goal that holds in the present state and in no other.
  Formula describe_state() {
    const std::vector<pddl::Variable> variables(2, {"?x", {pddl::kObjectType}});
    enter(variables, {});
    Formula goal;
    for (uint32_t predicate = 0; predicate < task_.domain->predicates.size(); ++predicate) {
      for_all_atoms(predicate, [&](const Fact& fact) {
        Formula atom{.kind = Kind::atom, .atom = {pddl::PredicateId{predicate}, {}}};
        for (const ObjectId object : fact.second) atom.atom.terms.push_back({false, object});
        goal.children.push_back(state_.contains(fact) ? atom
                                                      : Formula{.kind = Kind::negation, .children = {atom}});
      });
    }
    return goal;
  }

 private:
  using Fact = std::pair<uint32_t, std::vector<ObjectId>>;
  using State = std::set<Fact>;

  void enter(const std::vector<pddl::Variable>& variables, std::vector<ObjectId> arguments) {
    variables_ = variables;
    bindings_ = std::move(arguments);
    bindings_.resize(variables.size());
  }

  Fact ground(const pddl::Atom& atom) const {
    Fact fact{atom.predicate, {}};
    for (const auto [is_variable, index] : atom.terms) {
      fact.second.push_back(is_variable ? bindings_[index] : ObjectId{index});
    }
    return fact;
  }

  void for_all(std::span<const uint32_t> variables, const std::function<void()>& visit) {
    if (variables.empty()) return visit();
    for (const ObjectId object : objects_of_types(task_, variables_[variables.front()].types)) {
      bindings_[variables.front()] = object;
      for_all(variables.subspan(1), visit);
    }
  }

  void for_all_atoms(uint32_t predicate, const std::function<void(const Fact&)>& visit) {
    static constexpr std::array<uint32_t, 2> kFirstVariables{0, 1};
    const uint32_t arity = task_.domain->predicates[predicate].arity;
    for_all(std::span(kFirstVariables).first(arity),
            [&] { visit({predicate, {bindings_.begin(), bindings_.begin() + arity}}); });
  }

  bool holds(const Formula& formula) {
    const Fact fact = ground(formula.atom);
    if (formula.kind == Kind::atom) return state_.contains(fact);
    if (formula.kind == Kind::equality) return fact.second[0] == fact.second[1];
    std::set<bool> outcomes;
    for_all(formula.variables, [&] {
      for (const Formula& child : formula.children) outcomes.insert(holds(child));
    });
    if (formula.kind == Kind::negation) return outcomes.contains(false);
    const bool needs_all = formula.kind == Kind::conjunction || formula.kind == Kind::forall;
    return needs_all ? !outcomes.contains(false) : outcomes.contains(true);
  }

  void derive() {
    for (const pddl::Stratum& stratum : task_.domain->strata) {
      for (size_t before = SIZE_MAX; std::exchange(before, state_.size()) != state_.size();) {
        for (const pddl::Rule& rule : stratum.rules) {
          enter(rule.variables, {});
          for_all_atoms(rule.head, [&](const Fact& fact) {
            if (holds(rule.body)) state_.insert(fact);
          });
        }
      }
    }
  }

  const pddl::Task& task_;
  State state_;
  std::vector<pddl::Variable> variables_;
  std::vector<ObjectId> bindings_;
};

}  // namespace

TEST_CASE("the validator agrees with brute force on every step and on the state reached") {
  int applied = 0;
  int refused = 0;
  for (uint64_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    pddl::Task task = RandomTask(random).make();
    BruteForce reference(task);
    pddl::Plan plan;
    for (int attempt = 0; attempt < 10; ++attempt) {
      plan.push_back({random.below(3), {ObjectId{random.below(4)}, ObjectId{random.below(4)}}});
      if (reference.apply(plan.back())) {
        ++applied;
        task.goal = reference.describe_state();
        const Verdict verdict = validate(task, plan);
        REQUIRE_MESSAGE(verdict.valid, verdict.reason);
      } else {
        ++refused;
        REQUIRE(validate(task, plan).failed_step == plan.size());
        plan.pop_back();
      }
    }
  }
  CHECK(std::min(applied, refused) > 500);
}

}  // namespace gander::planner
