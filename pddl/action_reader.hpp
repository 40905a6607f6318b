#pragma once

#include "pddl/scanner.hpp"
#include "pddl/task.hpp"
#include "pddl/vocabulary.hpp"

namespace gander::pddl {

// Reads from the name of an action up to its last ')'. Derived predicates must be marked already.
Action read_action(Scanner& scanner, const Vocabulary& vocabulary);

}  // namespace gander::pddl
