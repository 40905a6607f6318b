#include "planner/training/lesson_files.hpp"

#include <fmt/core.h>
#include <boost/algorithm/string/predicate.hpp>

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include "base/destination.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "pddl/reader.hpp"
#include "planner/validation/validator.hpp"

namespace gander::planner {
namespace {

namespace fs = std::filesystem;

// Hidden files are passed over: archives from macOS hold one for each real file.
std::vector<fs::path> files_below(const fs::path& folder) {
  std::vector<fs::path> files;
  try {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
      if (entry.is_regular_file() && !entry.path().filename().string().starts_with('.'))
        files.push_back(entry.path());
    }
  } catch (const fs::filesystem_error& error) {
    throw Error(ExitCode::bad_usage,
                fmt::format("cannot read {}: {}", folder.string(), error.code().message()));
  }
  std::ranges::sort(files);
  return files;
}

bool is_pddl(const fs::path& file) {
  return boost::iequals(file.extension().string(), ".pddl");
}

std::map<fs::path, std::vector<fs::path>> plans_by_stem(const fs::path& folder) {
  std::map<fs::path, std::vector<fs::path>> by_stem;
  for (const fs::path& file : files_below(folder)) {
    if (!is_pddl(file)) by_stem[file.stem()].push_back(file);
  }
  return by_stem;
}

// Stems can repeat in different folders. The last folder's name then tells them apart.
std::map<std::string, fs::path> plan_names(std::span<const Lesson> lessons) {
  std::map<fs::path, size_t> uses;
  for (const Lesson& lesson : lessons) ++uses[fs::path(lesson.name).stem()];
  std::map<std::string, fs::path> names;
  for (const Lesson& lesson : lessons) {
    const fs::path file = lesson.name;
    names[lesson.name] = uses[file.stem()] == 1 ? file.stem() : file.parent_path().filename() / file.stem();
  }
  return names;
}

// Makes its folder too.
fs::path plan_file(const fs::path& folder, const fs::path& name) {
  fs::path file = (folder / name).concat(".plan");
  make_folder(file.parent_path());
  return file;
}

PricedPlan checked_plan(const Lesson& lesson, const fs::path& file) {
  const auto refuse = [&](const std::string& reason) {
    return Error(ExitCode::bad_input,
                 fmt::format("{} is no plan for {}: {}", file.string(), lesson.name, reason));
  };
  try {
    pddl::Plan plan = pddl::read_plan(*lesson.task, file);
    const Verdict verdict = validate(*lesson.task, plan);
    if (!verdict.valid) throw refuse(verdict.reason);
    return {std::move(plan), verdict.cost};
  } catch (const pddl::UnknownStep& unknown) {
    throw refuse(unknown.what());
  }
}

}  // namespace

std::vector<fs::path> find_task_files(std::span<const std::string> files_or_folders) {
  std::vector<fs::path> files;
  for (const std::string& path : files_or_folders) {
    if (std::error_code unreadable; !fs::is_directory(path, unreadable)) {
      files.emplace_back(path);
      continue;
    }
    for (const fs::path& file : files_below(path)) {
      if (is_pddl(file) && !pddl::is_domain(read_file(file))) files.push_back(file);
    }
  }
  if (files.empty())
    throw Error(ExitCode::bad_usage, "found no task: a folder must hold problem files that end in .pddl");
  return files;
}

std::vector<Lesson> read_lessons(const std::shared_ptr<const pddl::Domain>& domain,
                                 std::span<const std::string> files_or_folders) {
  std::vector<Lesson> lessons;
  for (const fs::path& file : find_task_files(files_or_folders)) {
    lessons.push_back({file.string(), std::make_shared<pddl::Task>(pddl::read_task(domain, file))});
  }
  return lessons;
}

std::vector<std::string> find_plan_files(const fs::path& folder, std::span<const std::string> tasks) {
  auto by_stem = plans_by_stem(folder);
  std::vector<std::string> files;
  for (const fs::path task : tasks) std::ranges::copy(by_stem[task.stem()], std::back_inserter(files));
  return files;
}

void read_plans(std::vector<Lesson>& lessons, const fs::path& folder) {
  auto by_stem = plans_by_stem(folder);
  const auto names = plan_names(lessons);
  for (Lesson& lesson : lessons) {
    const fs::path task = lesson.name;
    std::vector<fs::path> files = by_stem[task.stem()];
    if (files.size() > 1 || names.at(lesson.name).has_parent_path()) {
      const auto is_elsewhere = [&](const fs::path& file) {
        return file.parent_path().filename() != task.parent_path().filename();
      };
      if (files.size() == 1 || !std::ranges::all_of(files, is_elsewhere)) std::erase_if(files, is_elsewhere);
    }
    if (files.size() > 1) {
      throw Error(ExitCode::bad_usage, fmt::format("both {} and {} could be the plan for {}",
                                                   files[0].string(), files[1].string(), lesson.name));
    }
    if (files.empty()) continue;
    lesson.plan = checked_plan(lesson, files[0]);
    lesson.is_final = true;
  }
  if (std::ranges::none_of(lessons, &Lesson::is_final)) {
    throw Error(ExitCode::bad_usage,
                fmt::format("no file in {} has the stem of a task's file, as p01.plan has for p01.pddl",
                            folder.string()));
  }
}

std::vector<std::string> prepare_plan_files(std::span<const Lesson> lessons, const fs::path& folder) {
  std::set<std::string> files;  // Two tasks may share a name.
  for (const auto& [task, name] : plan_names(lessons)) files.insert(plan_file(folder, name));
  return {files.begin(), files.end()};
}

void write_plans(std::span<const Lesson> lessons, const fs::path& folder) {
  const auto names = plan_names(lessons);
  for (const Lesson& lesson : lessons) {
    if (!lesson.plan) continue;
    write_file(plan_file(folder, names.at(lesson.name)),
               pddl::format_plan(*lesson.task, lesson.plan->steps, lesson.plan->cost));
  }
}

}  // namespace gander::planner
