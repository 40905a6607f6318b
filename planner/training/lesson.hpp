#pragma once

#include <memory>
#include <optional>
#include <string>

#include "planner/search/shortening.hpp"

namespace gander::planner {

// A task to learn from, with the best plan known for it.
struct Lesson {
  std::string name;
  std::shared_ptr<const pddl::Task> task;
  std::optional<PricedPlan> plan;
  bool is_final = false;  // The plan is optimal or the user's, or there can be none.
};

// A step from the initial state of a task after which the teacher found no plan, though it found one before.
struct Blunder {
  std::shared_ptr<const pddl::Task> task;
  pddl::Step step;
};

}  // namespace gander::planner
