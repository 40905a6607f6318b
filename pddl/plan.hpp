#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "pddl/task.hpp"

namespace gander::pddl {

struct Step {
  uint32_t action = 0;  // Indexes the domain's actions.
  std::vector<ObjectId> arguments;

  bool operator==(const Step&) const = default;
};

using Plan = std::vector<Step>;

// A step that names no action or object of the task, or has the wrong number of arguments.
class UnknownStep : public Error {
 public:
  UnknownStep(const std::string& message, Plan steps_before)
      : Error(ExitCode::invalid_answer, message), steps_before_(std::move(steps_before)) {}
  const Plan& steps_before() const { return steps_before_; }

 private:
  Plan steps_before_;
};

// Broken syntax throws `bad_input`. An `UnknownStep` has the code `invalid_answer`.
Plan parse_plan(const Task& task, std::string_view text, std::string_view source = "plan");
Plan read_plan(const Task& task, const std::filesystem::path& path);

// As in "(drive truck depot market)".
std::string format_step(const Task& task, const Step& step);

// The IPC plan file: one step a line, then the cost as a comment.
std::string format_plan(const Task& task, const Plan& plan, Cost cost);

}  // namespace gander::pddl
