#include "tests/support/random_task.hpp"

#include <fmt/format.h>
#include <boost/algorithm/string/replace.hpp>

#include <array>

#include "pddl/reader.hpp"

namespace gander::test {
namespace {

// Effects use the first five. Two static predicates follow, and then three derived ones.
constexpr std::array kArities{0, 1, 2, 1, 3, 1, 2, 1, 2, 1};
constexpr size_t kChangingCount = 5;
constexpr size_t kBasicCount = 7;
constexpr int kFirstTwin = 3;

std::vector<std::string> named_objects() {
  return {"k", "obj0", "obj1", "obj2"};
}

}  // namespace

std::string TaskText::problem() const {
  return fmt::format("(define (problem p) (:domain d)\n(:objects {})\n(:init {})\n(:goal {}) {})",
                     fmt::join(objects, " "), fmt::join(init, " "), goal,
                     has_metric ? "(:metric minimize (total-cost))" : "");
}

pddl::Task TaskText::parse() const {
  return pddl::parse_task(pddl::parse_domain(domain), problem());
}

TaskShape TaskShape::of(uint64_t seed) {
  return {.adl = seed % 5 != 0,
          .derived = seed % 5 > 2,
          .costs = seed % 3 == 0,
          .twins = seed % 2 == 0 ? 0 : 1 + static_cast<int>(seed % 4 / 2)};
}

TaskText RandomTask::make() {
  TaskText text{.objects = {"obj0 - a", "obj1 - b", "obj2 - object"}, .has_metric = shape_.costs};
  text.domain = R"((define (domain d) (:types a b - c empty) (:constants k - a)
      (:predicates (p0) (p1 ?x) (p2 ?x ?y) (p3 ?x) (p4 ?x ?y ?z) (p5 ?x) (p6 ?x ?y) (p7 ?x) (p8 ?x ?y) (p9 ?x))
      (:functions (total-cost) (price ?x)))";
  if (shape_.derived) {
    for (const int head : {7, 8, 8, 9}) text.domain += rule(head);
  }
  positive_limit_ = negative_limit_ = shape_.derived ? kArities.size() : kBasicCount;
  for (int number = 0; number < 4; ++number) text.domain += action(number);
  text.domain += ')';

  for (int twin = 0; twin < shape_.twins; ++twin)
    text.objects.push_back(fmt::format("obj{} - a", kFirstTwin + twin));
  for (int count = 0; count < 14; ++count) {
    for (const std::string& fact : with_twins(atom(kBasicCount, named_objects()))) text.init.push_back(fact);
  }
  for (const std::string& object : named_objects()) {
    if (!shape_.costs || random_.chance(0.1)) continue;
    for (const std::string& value : with_twins(fmt::format("(= (price {}) {})", object, random_.below(4))))
      text.init.push_back(value);
  }
  text.goal = goal();
  return text;
}

std::string RandomTask::goal() {
  std::string text = "(and";
  for (int left = random_.between(1, 4); left > 0; --left) {
    std::string part = atom(random_.chance(0.7) ? kChangingCount : positive_limit_, named_objects());
    if (shape_.adl && random_.chance(0.3)) {
      part = formula(3, true, named_objects());
    } else if (random_.chance(0.25)) {
      part = fmt::format("(not {})", part);
    }
    for (const std::string& copy : with_twins(part)) text += ' ' + copy;
  }
  return text + ')';
}

// What is said of the first object is said of most of its twins.
std::vector<std::string> RandomTask::with_twins(const std::string& text) {
  std::vector<std::string> copies{text};
  for (int twin = 0; twin < shape_.twins && text.find("obj0") != std::string::npos; ++twin) {
    if (random_.chance(0.93))
      copies.push_back(boost::replace_all_copy(text, "obj0", fmt::format("obj{}", kFirstTwin + twin)));
  }
  return copies;
}

std::string RandomTask::variable(const std::string& name, Terms& terms) {
  static constexpr std::array kTypes{"object", "object", "object", "object",           "c",
                                     "c",      "a",      "a",      "(either b empty)", "empty"};
  terms.insert(terms.end(), 2, name);
  return fmt::format(" {} - {}", name, random_.pick(kTypes));
}

std::string RandomTask::quantified_variables(Terms& terms) {
  const std::string first = variable(random_.chance(0.5) ? "?u" : "?x", terms);
  return random_.chance(0.3) ? first + variable("?v", terms) : first;
}

// p7 and p8 may use each other, and p9 may use them and their negations.
std::string RandomTask::rule(int head) {
  positive_limit_ = head == 9 ? 10 : 9;
  negative_limit_ = head == 9 ? 9 : kBasicCount;
  Terms terms{"k"};
  std::string variables = variable("?x", terms);
  if (kArities[head] == 2) variables += variable("?y", terms);
  return fmt::format("\n(:derived (p{}{}) {})", head, variables, formula(3, true, terms));
}

// Most actions use up an atom that they need, which keeps state spaces small and plans long.
std::string RandomTask::action(int number) {
  Terms terms{"k"};
  std::string parameters = variable("?x", terms);
  if (random_.chance(0.8)) parameters += variable("?y", terms);
  if (random_.chance(0.15)) parameters += variable("?z", terms);
  std::string precondition;
  std::string effects = atom(kChangingCount, terms);
  if (random_.chance(0.75)) {
    precondition = atom(kChangingCount, terms);
    effects += fmt::format("(not {})", precondition);
  }
  for (int left = random_.between(0, 2); left > 0; --left)
    precondition += formula(shape_.adl ? 2 : 0, true, terms);
  for (int left = random_.between(0, 2); left > 0; --left) effects += effect(shape_.adl ? 3 : 0, terms);
  if (shape_.costs) {
    const std::array<std::string, 4> amounts{"0", "1", "3", fmt::format("(price {})", terms.back())};
    effects += fmt::format("(increase (total-cost) {})", random_.pick(amounts));
  }
  return fmt::format("\n(:action a{} :parameters ({}) :precondition (and {}) :effect (and {}))", number,
                     parameters, precondition, effects);
}

std::string RandomTask::atom(size_t limit, const Terms& terms) {
  const size_t predicate = random_.below(limit);
  std::string text = fmt::format("(p{}", predicate);
  for (int count = 0; count < kArities[predicate]; ++count) text += ' ' + random_.pick(terms);
  return text + ')';
}

std::string RandomTask::formula(int depth, bool positive, Terms terms) {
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

std::string RandomTask::effect(int depth, Terms terms) {
  const uint32_t choice = random_.below(depth == 0 ? 2 : 6);
  if (choice == 0) return atom(kChangingCount, terms);
  if (choice == 1) return fmt::format("(not {})", atom(kChangingCount, terms));
  const std::string head =
      choice <= 3 ? "when " + formula(2, true, terms) : "forall (" + quantified_variables(terms) + ")";
  return fmt::format("({} {})", head, effect(depth - 1, terms));
}

}  // namespace gander::test
