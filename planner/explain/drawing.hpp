#pragma once

#include <string>
#include <string_view>

#include "base/function_ref.hpp"
#include "planner/ilg/ilg.hpp"

namespace gander::planner {

// The graph of the initial state in Graphviz's DOT language. `readable` may rewrite each name before it is
// quoted.
std::string draw_ilg(const pddl::Task& task, const IlgOptions& options,
                     FunctionRef<std::string(std::string_view)> readable);

}  // namespace gander::planner
