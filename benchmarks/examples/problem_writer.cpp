#include "benchmarks/examples/problem_writer.hpp"

namespace gander::benchmarks {

std::vector<std::string> ProblemWriter::objects(std::string_view type, size_t count) {
  constexpr size_t kNamesPerLine = 10;
  std::vector<std::string> names;
  for (size_t index = 0; index < count; ++index) {
    names.push_back(fmt::format("{}{}", type, index + 1));
    objects_ += index % kNamesPerLine == 0 ? kIndent : " ";
    objects_ += names.back();
  }
  objects_ += fmt::format(" - {}", type);
  return names;
}

void ProblemWriter::minimize_cost() {
  init("(= (total-cost) 0)");
  metric_ = "\n  (:metric minimize (total-cost))";
}

std::string ProblemWriter::text(std::string_view name, std::string_view domain) const {
  return fmt::format(
      "(define (problem {})\n  (:domain {})\n  (:objects{})\n  (:init{})\n  (:goal (and{})){})\n", name,
      domain, objects_, init_, goal_, metric_);
}

}  // namespace gander::benchmarks
