#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "planner/training/lesson.hpp"

namespace gander::planner {

// The given files, and the `.pddl` files in and below the given folders, in order of their paths.
// Domain files in the folders are passed over. Finding none throws `bad_usage`.
std::vector<std::filesystem::path> find_task_files(std::span<const std::string> files_or_folders);

std::vector<Lesson> read_lessons(const std::shared_ptr<const pddl::Domain>& domain,
                                 std::span<const std::string> files_or_folders);

// The files in or below `folder` that could be the plans of these task files.
std::vector<std::string> find_plan_files(const std::filesystem::path& folder,
                                         std::span<const std::string> tasks);

// Gives each lesson the plan in or below `folder` that has the stem of its task's file, if there is one.
// An invalid plan throws `bad_input`, and a folder with no plan for any task throws `bad_usage`.
void read_plans(std::vector<Lesson>& lessons, const std::filesystem::path& folder);

// Makes the folders for `write_plans`, and returns the files that it may write.
std::vector<std::string> prepare_plan_files(std::span<const Lesson> lessons,
                                            const std::filesystem::path& folder);

// Writes the plans so that `read_plans` finds them.
void write_plans(std::span<const Lesson> lessons, const std::filesystem::path& folder);

}  // namespace gander::planner
