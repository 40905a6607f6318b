#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "pddl/task.hpp"

namespace gander::pddl {

struct Step {
  uint32_t action = 0;  // Indexes the domain's actions.
  std::vector<ObjectId> arguments;

  bool operator==(const Step&) const = default;
};

using Plan = std::vector<Step>;

// Broken syntax throws `bad_input`. A step that names no action or object of the task, or has the wrong
// number of arguments, throws `invalid_answer`.
Plan parse_plan(const Task& task, std::string_view text, std::string_view source = "plan");
Plan read_plan(const Task& task, const std::filesystem::path& path);

// As in "(drive truck depot market)".
std::string format_step(const Task& task, const Step& step);

// The IPC plan file: one step a line, then the cost as a comment.
std::string format_plan(const Task& task, const Plan& plan, Cost cost);

}  // namespace gander::pddl
