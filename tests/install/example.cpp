#include <gander.hpp>
#include <iostream>

int main() {
  gander::train({.domain = "domain.pddl", .tasks = {"tasks"}, .output = "my.model", .options{.rounds = 1}});
  const auto result = gander::plan({.domain = "domain.pddl", .problem = "problem.pddl", .model = "my.model"});
  if (result.plan) std::cout << result.plan->text;
  return static_cast<int>(result.status);
}
