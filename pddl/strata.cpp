#include "pddl/strata.hpp"

#include <fmt/core.h>

#include "pddl/components.hpp"

namespace gander::pddl {
namespace {

template <class Visit>
void for_each_use(const Formula& formula, bool positive, const Visit& visit) {
  if (formula.kind == Formula::Kind::atom) visit(formula.atom.predicate, positive);
  for (const Formula& child : formula.children) {
    for_each_use(child, positive != (formula.kind == Formula::Kind::negation), visit);
  }
}

}  // namespace

std::vector<Stratum> stratify(const Scanner& scanner, const std::vector<Predicate>& predicates,
                              std::vector<WrittenRule> rules) {
  std::vector<Dependency> dependencies;
  for (const WrittenRule& written : rules) {
    for_each_use(written.rule.body, true,
                 [&](PredicateId used, bool) { dependencies.emplace_back(written.rule.head, used); });
  }
  const std::vector<uint32_t> components = strong_components(predicates.size(), dependencies);
  std::vector<Stratum> strata(predicates.size());
  for (WrittenRule& written : rules) {
    const uint32_t component = components[written.rule.head];
    for_each_use(written.rule.body, true, [&](PredicateId used, bool positive) {
      if (components[used] != component) return;
      strata[component].recursive = true;
      if (positive) return;
      scanner.fail(
          written.head,
          fmt::format("the derived predicates cannot be stratified: {0} depends on the negation of {1}, "
                      "which depends on {0}",
                      quote(written.head), quote(predicates[used].name)));
    });
    strata[component].rules.push_back(std::move(written.rule));
  }
  std::erase_if(strata, [](const Stratum& stratum) { return stratum.rules.empty(); });
  return strata;
}

}  // namespace gander::pddl
