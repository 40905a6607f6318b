#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/random.hpp"
#include "pddl/task.hpp"

namespace gander::test {

// A task in parts, which a test may change before it is parsed. The objects are obj0, obj1 and so on.
struct TaskText {
  std::string domain;
  std::vector<std::string> objects;
  std::vector<std::string> init;
  std::string goal = "(and)";
  bool has_metric = false;

  std::string problem() const;
  pddl::Task parse() const;
};

struct TaskShape {
  bool adl = true;  // Otherwise conditions are conjunctions of atoms, and effects have none.
  bool derived = true;
  bool costs = false;
  int twins = 0;  // Further objects, which are nearly or wholly interchangeable with the first.

  // Seeds take turns between the shapes.
  static TaskShape of(uint64_t seed);
};

// Makes small tasks that use the whole language.
class RandomTask {
 public:
  explicit RandomTask(Random& random, const TaskShape& shape = {}) : random_(random), shape_(shape) {}

  TaskText make();
  // Another goal for the task that `make` gave.
  std::string goal();

 private:
  using Terms = std::vector<std::string>;

  std::string variable(const std::string& name, Terms& terms);
  std::string quantified_variables(Terms& terms);
  std::string rule(int head);
  std::string action(int number);
  std::string atom(size_t limit, const Terms& terms);
  std::string formula(int depth, bool positive, Terms terms);
  std::string effect(int depth, Terms terms);
  std::vector<std::string> with_twins(const std::string& text);

  Random& random_;
  TaskShape shape_;
  size_t positive_limit_ = 0;  // The predicates that a formula may use.
  size_t negative_limit_ = 0;
};

}  // namespace gander::test
