#pragma once

#include <optional>
#include <span>

#include "planner/training/lesson.hpp"

// New tasks made from training tasks.
namespace gander::planner {

// The task that is left after these steps.
pddl::Task task_after(const pddl::Task& task, std::span<const pddl::Step> steps);

// One large task of solved ones side by side, sharing only the domain's constants. Its plan is theirs, one
// after another. Empty if that plan fails, as when the parts use up something that they share.
std::optional<Lesson> side_by_side(std::span<const Lesson* const> parts);

}  // namespace gander::planner
