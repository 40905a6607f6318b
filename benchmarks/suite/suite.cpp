#include "benchmarks/suite/suite.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cctype>
#include <map>

#include "base/error.hpp"
#include "base/files.hpp"
#include "benchmarks/suite/names.hpp"

namespace gander::benchmarks {
namespace {

namespace fs = std::filesystem;

std::string lower_case(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return text;
}

bool is_hidden(const fs::path& path) {
  return path.filename().string().starts_with('.');
}

bool is_pddl(const fs::directory_entry& entry) {
  return !is_hidden(entry) && lower_case(entry.path().extension()) == ".pddl" && !entry.is_directory();
}

bool is_domain_file(const fs::path& file) {
  const std::string stem = lower_case(file.stem());
  return stem == "domain" || stem.starts_with("domain-") || stem.starts_with("domain_") ||
         stem.ends_with("-domain") || stem.ends_with("_domain");
}

bool holds_pddl(const fs::path& folder) {
  return std::ranges::any_of(fs::directory_iterator(folder), is_pddl);
}

// The PDDL files in and below one domain's folder.
class DomainFolder {
 public:
  explicit DomainFolder(fs::path root) : root_(std::move(root)) {
    fs::recursive_directory_iterator entry(root_, fs::directory_options::follow_directory_symlink);
    for (; entry != fs::end(entry); ++entry) {
      const fs::path& path = entry->path();
      if (is_hidden(path)) entry.disable_recursion_pending();
      if (!is_pddl(*entry)) continue;
      if (is_domain_file(path)) {
        domain_files_[path.parent_path() / lower_case(path.stem())] = path;
      } else {
        problems_.push_back(path);
      }
    }
    std::ranges::sort(problems_, NaturalOrder());
  }

  std::vector<SuiteTask> tasks_below(const fs::path& folder) const {
    std::vector<SuiteTask> tasks;
    const std::string prefix = folder / "";
    for (const fs::path& problem : problems_) {
      if (!problem.native().starts_with(prefix)) continue;
      const std::string name = fs::path(problem.native().substr(prefix.size())).replace_extension();
      tasks.push_back({name, domain_of(problem), problem});
    }
    return tasks;
  }

 private:
  fs::path domain_of(const fs::path& problem) const {
    const std::string stem = lower_case(problem.stem());
    const std::string start = stem.substr(0, stem.find('-'));
    for (fs::path folder = problem.parent_path();; folder = folder.parent_path()) {
      for (const std::string& name : {stem + "-domain", stem + "_domain", "domain-" + stem, "domain_" + stem,
                                      start + "-domain", "domain_" + start, std::string("domain")}) {
        if (const auto found = domain_files_.find(folder / name); found != domain_files_.end()) {
          return found->second;
        }
      }
      if (folder == root_) break;
    }
    throw Error(ExitCode::bad_usage,
                fmt::format("{} has no domain file: expected domain.pddl or {}-domain.pddl beside it",
                            problem.string(), problem.stem().string()));
  }

  fs::path root_;
  std::map<fs::path, fs::path> domain_files_;  // By their folder and lower-case stem.
  std::vector<fs::path> problems_;
};

nlohmann::json read_reference_costs(const fs::path& file) {
  if (!fs::exists(file)) return nlohmann::json::object();
  try {
    return nlohmann::json::parse(read_file(file));
  } catch (const nlohmann::json::exception& error) {
    throw Error(ExitCode::bad_input, fmt::format("{}: {}", file.string(), error.what()));
  }
}

SuiteDomain read_domain_folder(const fs::path& folder, const nlohmann::json& reference_costs) {
  const DomainFolder files(folder);
  SuiteDomain domain{.name = folder.filename(), .training = files.tasks_below(folder / "training")};
  domain.testing = files.tasks_below(fs::is_directory(folder / "testing") ? folder / "testing" : folder);
  const std::string training = folder / "training" / "";
  std::erase_if(domain.testing,
                [&](const SuiteTask& task) { return task.problem_file.native().starts_with(training); });

  const fs::path suite = folder.parent_path();
  for (SuiteTask& task : domain.testing) {
    const auto cost = reference_costs.find(task.problem_file.lexically_relative(suite).string());
    if (cost != reference_costs.end() && cost->is_number()) task.reference_cost = cost->get<double>();
  }
  if (!domain.training.empty()) {
    const fs::path tasks = domain.training.front().problem_file.parent_path();
    const fs::path plans = suite / "solutions" / tasks.lexically_relative(suite);
    if (fs::is_directory(plans)) domain.training_plans = plans;
  }
  return domain;
}

}  // namespace

std::vector<SuiteDomain> find_domains(const fs::path& suite) try {
  const fs::path root = fs::canonical(suite);
  const bool one_domain = holds_pddl(root);
  std::vector<fs::path> folders;
  if (one_domain) {
    folders.push_back(root);
  } else {
    for (const fs::directory_entry& entry : fs::directory_iterator(root)) {
      if (entry.is_directory() && !is_hidden(entry) && holds_pddl(entry)) folders.push_back(entry);
    }
  }
  std::ranges::sort(folders, NaturalOrder());

  const nlohmann::json reference_costs =
      read_reference_costs((one_domain ? root.parent_path() : root) / "solutions" / "upper_bounds.json");
  std::vector<SuiteDomain> domains;
  for (const fs::path& folder : folders) {
    SuiteDomain domain = read_domain_folder(folder, reference_costs);
    if (!domain.testing.empty()) domains.push_back(std::move(domain));
  }
  if (domains.empty()) {
    throw Error(ExitCode::bad_usage, fmt::format("{} holds no domain with test tasks", suite.string()));
  }
  return domains;
} catch (const fs::filesystem_error& error) {
  throw Error(ExitCode::bad_usage,
              fmt::format("cannot read the suite {}: {}", suite.string(), error.code().message()));
}

}  // namespace gander::benchmarks
