#include "planner/api/shipped_models.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/error.hpp"

namespace gander {
namespace {

namespace fs = std::filesystem;

fs::path or_default(const fs::path& folder) {
  if (!folder.empty()) return folder;
  std::error_code unknown;
  return fs::read_symlink("/proc/self/exe", unknown).parent_path().parent_path() / "share/gander/models";
}

}  // namespace

fs::path module_model_folder(const std::string& module, const fs::path& folder) {
  return or_default(folder) / module;
}

std::vector<std::string> shipped_models(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(or_default(folder), missing)) {
    if (entry.path().extension() == ".model") names.push_back(entry.path().stem());
  }
  std::ranges::sort(names);
  return names;
}

fs::path find_model(const std::string& name, const fs::path& folder) {
  // A domain's own folder often has the name of its model.
  std::error_code missing;
  if (name.find('/') != std::string::npos || (fs::exists(name, missing) && !fs::is_directory(name, missing)))
    return name;
  const std::vector<std::string> names = shipped_models(folder);
  if (std::ranges::binary_search(names, name)) return or_default(folder) / (name + ".model");
  throw Error(ExitCode::bad_usage,
              fmt::format("cannot read {}: there is no such file, and no shipped model of that name{}{}",
                          name, names.empty() ? "" : ". Shipped are: ", fmt::join(names, ", ")));
}

}  // namespace gander
