#include "planner/api/result_file.hpp"

#include <utility>

#include "base/error.hpp"
#include "base/files.hpp"

namespace gander {

namespace fs = std::filesystem;

ResultFile::ResultFile(std::string path, bool is_numbered, const std::vector<std::string>& inputs)
    : path_(std::move(path)), destination_(path_), is_numbered_(is_numbered && !destination_.is_stream()) {
  if (destination_.is_stream()) destination_.open_stream();
  check_outputs(files_in_the_way(), inputs);
}

std::vector<std::string> ResultFile::files_in_the_way() const {
  if (!is_numbered_) return {path_};
  std::vector<std::string> files{numbered(1)};
  for (std::error_code missing; fs::is_regular_file(numbered(files.size() + 1), missing);)
    files.push_back(numbered(files.size() + 1));
  return files;
}

std::string ResultFile::write(std::string_view content) {
  const std::lock_guard lock(file_write_mutex());
  std::string name = is_numbered_ ? numbered(written_ + 1) : path_;
  if (destination_.is_stream()) {
    held_ = content;
    return name;
  }
  write_file(name, content);
  if (++written_ > 1) return name;
  // From the last, so that a kill leaves no gap behind which the next run would miss some.
  for (std::vector<std::string> stale = files_in_the_way(); stale.size() > 1; stale.pop_back()) {
    if (std::error_code error; !fs::remove(stale.back(), error) && error)
      throw Error(ExitCode::write_failed,
                  "cannot remove the earlier result " + stale.back() + ": " + error.message());
  }
  return name;
}

void ResultFile::close() {
  const std::lock_guard lock(file_write_mutex());
  if (const auto last = std::exchange(held_, std::nullopt)) destination_.write(*last);
}

}  // namespace gander
