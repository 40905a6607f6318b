#pragma once

#include <string>
#include <vector>

#include "pddl/task.hpp"
#include "planner/validation/evaluator.hpp"

namespace gander::planner::validation {

// The part of a false formula that is to blame, as PDDL with objects in place of its free variables.
// `variables` are those of the evaluator.
std::string describe_false_part(const pddl::Task& task, const std::vector<pddl::Variable>& variables,
                                Evaluator& evaluator, const pddl::Formula& formula);

// As in "truck" or "(either truck ship)".
std::string describe_types(const pddl::Domain& domain, const std::vector<pddl::TypeId>& types);

}  // namespace gander::planner::validation
