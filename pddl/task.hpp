#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

// A lifted planning task with every name resolved. Names are lower case.
namespace gander::pddl {

// Each id indexes the list of its kind. It converts to an integer, but never to another kind of id.
enum TypeId : uint32_t {};
enum ObjectId : uint32_t {};
enum PredicateId : uint32_t {};
enum FunctionId : uint32_t {};

using Cost = int64_t;

inline constexpr TypeId kObjectType{0};
inline constexpr Cost kMaxActionCost = 2'000'000'000;

struct Type {
  std::string name;
  std::vector<TypeId> parents;
};

struct Object {
  std::string name;
  std::vector<TypeId> types;  // As declared, sorted. The object has all of them, and their ancestors.
};

struct Variable {
  std::string name;           // With its question mark.
  std::vector<TypeId> types;  // Several for `either`.
};

// An object, or a variable of the enclosing action, rule or goal. Each of those numbers its variables once:
// parameters come first, and every quantifier gets fresh numbers.
struct Term {
  bool is_variable = false;
  uint32_t index = 0;

  bool operator==(const Term&) const = default;
};

struct Atom {
  PredicateId predicate{};
  std::vector<Term> terms;

  bool operator==(const Atom&) const = default;
};

struct Literal {
  Atom atom;
  bool positive = true;
};

// A condition as it was written, except that `imply` has become a disjunction. The default is true.
struct Formula {
  enum class Kind { atom, equality, negation, conjunction, disjunction, exists, forall };

  Kind kind = Kind::conjunction;
  Atom atom;                        // An equality uses only the two terms.
  std::vector<uint32_t> variables;  // Those that a quantifier binds.
  std::vector<Formula> children;
};

// For all `variables`, when `condition` holds, `literals` become true. Adding beats deleting.
struct Effect {
  std::vector<uint32_t> variables;
  Formula condition;
  std::vector<Literal> literals;
};

struct FunctionTerm {
  FunctionId function{};
  std::vector<Term> terms;
};

struct Action {
  std::string name;
  uint32_t arity = 0;
  std::vector<Variable> variables;
  Formula precondition;
  std::vector<Effect> effects;
  // What the action adds to `total-cost`. It is inapplicable where one of the functions has no value.
  Cost constant_cost = 0;
  std::vector<FunctionTerm> cost_functions;
};

struct Predicate {
  std::string name;
  uint32_t arity = 0;
  bool derived = false;
  bool is_static = false;  // Not derived, and in no effect.
};

// A static function, other than `total-cost`.
struct Function {
  std::string name;
  uint32_t arity = 0;
};

// Derives `head` of its first variables, as many as the head's arity.
struct Rule {
  PredicateId head{};
  std::vector<Variable> variables;
  Formula body;
};

// The rules of one strongly connected set of derived predicates. They use each other only positively.
struct Stratum {
  std::vector<Rule> rules;
  bool recursive = false;
};

struct Domain {
  std::string name;
  std::vector<Type> types;  // `object` comes first.
  std::vector<Object> constants;
  std::vector<Predicate> predicates;
  std::vector<Function> functions;
  std::vector<Action> actions;
  std::vector<Stratum> strata;  // Each depends only on itself and on earlier ones.
};

// The true atoms of one predicate. An atom that the file repeats may be here twice.
struct Tuples {
  uint32_t arity = 0;
  size_t count = 0;
  std::vector<ObjectId> objects;

  std::span<const ObjectId> operator[](size_t row) const { return {objects.data() + row * arity, arity}; }
  void push_back(std::span<const ObjectId> tuple) {
    objects.insert(objects.end(), tuple.begin(), tuple.end());
    ++count;
  }
};

struct Task {
  std::shared_ptr<const Domain> domain;
  std::string name;
  std::vector<Object> objects;                                         // The domain's constants come first.
  std::vector<Tuples> initial_atoms;                                   // By predicate.
  std::vector<std::map<std::vector<ObjectId>, Cost>> function_values;  // By function.
  std::vector<Variable> goal_variables;
  Formula goal;
  bool has_action_costs = false;  // Without a metric every action costs 1, and functions play no part.
};

// In increasing order, the objects that have one of `types` or of their subtypes.
std::vector<ObjectId> objects_of_types(const Task& task, std::span<const TypeId> types);

}  // namespace gander::pddl
