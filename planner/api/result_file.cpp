#include "planner/api/result_file.hpp"

#include "base/error.hpp"
#include "base/files.hpp"

namespace gander {

namespace fs = std::filesystem;

ResultFile::ResultFile(std::string path, bool is_numbered, const std::vector<std::string>& inputs)
    : path_(std::move(path)), is_numbered_(is_numbered) {
  check_writable(is_numbered_ ? numbered(1) : path_);
  for (const std::string& output : files_in_the_way()) {
    for (const std::string& input : inputs) {
      if (std::error_code missing; fs::equivalent(output, input, missing))
        throw Error(ExitCode::bad_usage, "the output would replace the input " + input);
    }
  }
}

std::string ResultFile::write(std::string_view content) {
  const std::lock_guard lock(file_write_mutex());
  std::string name = is_numbered_ ? numbered(written_ + 1) : path_;
  write_file(name, content);
  if (++written_ > 1) return name;
  for (const std::string& stale : files_in_the_way()) {
    if (std::error_code error; stale != name && !fs::remove(stale, error))
      throw Error(ExitCode::write_failed,
                  "cannot remove the earlier result " + stale + ": " + error.message());
  }
  return name;
}

std::vector<std::string> ResultFile::files_in_the_way() const {
  if (!is_numbered_) return {path_};
  std::vector<std::string> files;
  for (std::error_code missing; fs::is_regular_file(numbered(files.size() + 1), missing);)
    files.push_back(numbered(files.size() + 1));
  return files;
}

}  // namespace gander
