#pragma once

#include <span>
#include <vector>

#include "planner/ilg/goal_order.hpp"
#include "planner/training/lesson.hpp"

namespace gander::planner {

// The rules for ordering goals that the plans follow often and never break.
std::vector<OrderRule> mine_order_rules(std::span<const Lesson> lessons);

}  // namespace gander::planner
