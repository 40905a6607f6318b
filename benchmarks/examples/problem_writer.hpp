#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <vector>

namespace gander::benchmarks {

// Collects the sections of a PDDL problem.
class ProblemWriter {
 public:
  // Declares objects named after their type, from "pot1" on, and returns the names.
  std::vector<std::string> objects(std::string_view type, size_t count);

  template <class... Values>
  void init(fmt::format_string<const Values&...> fact, const Values&... values) {
    init_ += kIndent + fmt::format(fact, values...);
  }
  template <class... Values>
  void goal(fmt::format_string<const Values&...> condition, const Values&... values) {
    goal_ += kIndent + fmt::format(condition, values...);
  }
  void minimize_cost();

  std::string text(std::string_view name, std::string_view domain) const;

 private:
  static constexpr const char* kIndent = "\n    ";

  std::string objects_;
  std::string init_;
  std::string goal_;
  std::string metric_;
};

}  // namespace gander::benchmarks
