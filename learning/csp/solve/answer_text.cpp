#include "learning/csp/solve/answer_text.hpp"

#include <fmt/format.h>

#include "learning/graph/fields.hpp"

namespace gander::csp {
namespace {

std::string_view status_of(const Instance& instance, const Score& score) {
  const bool has_costs = instance.goal == Goal::maxsat || instance.goal == Goal::maxcut;
  if (has_costs && score.hard_violated == 0 && score.cost == 0) return "OPTIMUM FOUND";
  return score.hard_violated == 0 && instance.goal != Goal::maxcut ? "SATISFIABLE" : "UNKNOWN";
}

std::string value_lines(const Instance& instance, std::vector<int64_t> values) {
  if (instance.format == Format::headless_wcnf) return fmt::format("v {}\n", fmt::join(values, ""));
  if (instance.format == Format::xcsp) {
    return fmt::format(
        "v <instantiation type=\"solution\">\nv   <list> {} </list>\nv   <values> {} </values>\nv "
        "</instantiation>\n",
        fmt::join(instance.names, " "), fmt::join(values, " "));
  }
  std::string lines;
  for (size_t i = 0; i < instance.names.size(); ++i) {
    lines += fmt::format("v {} {}\n", learning::as_field(instance.names[i]), values[i]);
  }
  if (!lines.empty()) return lines;
  if (instance.format == Format::cnf || instance.format == Format::wcnf) {
    int64_t variable = 0;
    for (int64_t& value : values) value = ++variable * (value == 0 ? -1 : 1);
    if (instance.goal == Goal::sat) values.push_back(0);
  }
  // The SAT competition limits the length of a line, and the others want a single one.
  const size_t per_line = instance.goal == Goal::sat ? 20 : values.size();
  for (std::span<const int64_t> rest = values; !rest.empty();) {
    const auto line = rest.first(std::min(per_line, rest.size()));
    lines += fmt::format("v {}\n", fmt::join(line, " "));
    rest = rest.subspan(line.size());
  }
  return lines;
}

}  // namespace

std::vector<int64_t> values_of(const Instance& instance, const Answer& answer) {
  std::vector<int64_t> values(answer.assignment.size());
  for (Variable variable = 0; variable < values.size(); ++variable) {
    values[variable] = instance.problem.domain(variable)[answer.assignment[variable]];
  }
  return values;
}

std::string answer_text(const Instance& instance, const Answer& answer) {
  std::string text = fmt::format("c steps: {}\nc violated: {}\n", answer.steps, answer.score.violated);
  if (answer.is_refuted) text += "c backtracking has shown that the hard constraints cannot all hold\n";
  text += fmt::format("s {}\n", status_of(instance, answer.score));
  if (answer.score.hard_violated == 0) text += value_lines(instance, values_of(instance, answer));
  return text;
}

}  // namespace gander::csp
