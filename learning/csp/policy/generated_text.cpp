#include "learning/csp/policy/generated_text.hpp"

#include <fmt/core.h>

#include <iterator>

namespace gander::csp {
namespace {

void append_constraint(const Problem& problem, size_t constraint,
                       std::back_insert_iterator<std::string> out) {
  const auto scope = problem.scope(constraint);
  if (problem.constraint(constraint).kind == Kind::clause) {
    for (size_t place = 0; place < scope.size(); ++place) {
      fmt::format_to(out, "{}{} ", problem.signs(constraint)[place] != 0 ? "" : "-", scope[place] + 1);
    }
    fmt::format_to(out, "0\n");
  } else if (problem.constraint(constraint).kind == Kind::not_equal) {
    fmt::format_to(out, "e {} {}\n", scope[0] + 1, scope[1] + 1);
  } else {
    fmt::format_to(out, "{} {}:", scope[0], scope[1]);
    for (Choice one = 0; one < problem.domain_size(scope[0]); ++one) {
      for (Choice other = 0; other < problem.domain_size(scope[1]); ++other) {
        if (!problem.binary_table(constraint).from[0].allows(one, other))
          fmt::format_to(out, " ({} {})", one, other);
      }
    }
    fmt::format_to(out, "\n");
  }
}

}  // namespace

std::string generated_text(const Problem& problem) {
  const Kind kind = problem.constraint_count() > 0 ? problem.constraint(0).kind : Kind::not_equal;
  std::string text;
  if (kind == Kind::not_equal) text = fmt::format("c colours: {}\n", problem.domain_size(0));
  if (kind != Kind::binary_table) {
    text += fmt::format("p {} {} {}\n", kind == Kind::clause ? "cnf" : "edge", problem.variable_count(),
                        problem.constraint_count());
  }
  for (size_t constraint = 0; constraint < problem.constraint_count(); ++constraint) {
    append_constraint(problem, constraint, std::back_inserter(text));
  }
  return text;
}

}  // namespace gander::csp
