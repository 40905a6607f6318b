#pragma once

#include <vector>

#include "pddl/scanner.hpp"
#include "pddl/task.hpp"

namespace gander::pddl {

struct WrittenRule {
  Token head;
  Rule rule;
};

// Groups and orders the rules. It fails at a rule whose head depends on its own negation.
std::vector<Stratum> stratify(const Scanner& scanner, const std::vector<Predicate>& predicates,
                              std::vector<WrittenRule> rules);

}  // namespace gander::pddl
