#include "tests/support/sandbox.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <cstdlib>
#include <stdexcept>

#include "base/files.hpp"

namespace gander::test {

namespace fs = std::filesystem;

Sandbox::Sandbox() {
  std::string name = fs::temp_directory_path() / "gander-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make a temporary folder");
  root_ = name;
  fs::create_directory(path());
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

fs::path Sandbox::write(std::string_view name, std::string_view content) const {
  fs::create_directories(path(name).parent_path());
  write_file(path(name), content);
  return path(name);
}

std::string Sandbox::read(std::string_view name) const {
  return read_file(path(name));
}

Outcome Sandbox::run(const std::string& command) const {
  write_file(root_ / "command", command + "\nexit $?\n");
  const std::string line =
      fmt::format("cd '{}' && PATH='{}':$PATH bash ../command </dev/null >../out 2>../err", path().string(),
                  fs::path(GANDER_PROGRAM).parent_path().string());
  const int status = std::system(line.c_str());  // NOLINT(bugprone-command-processor): tests are shell lines.
  return {WEXITSTATUS(status), read_file(root_ / "out"), read_file(root_ / "err")};
}

fs::path source_folder() {
  return GANDER_SOURCE;
}

fs::path data_folder() {
  const char* folder = std::getenv("GANDER_DATA");
  return folder == nullptr ? "" : folder;
}

}  // namespace gander::test
