#include "base/files.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "base/budget.hpp"
#include "base/error.hpp"

namespace gander {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_to_write(const fs::path& path, int cause) {
  throw Error(ExitCode::write_failed,
              fmt::format("cannot write {}: {}", path.string(), std::strerror(cause)));
}

// Returns 0 or the cause of the failure.
int write_in_place(const fs::path& path, std::string_view content, const char* mode) {
  std::FILE* file = std::fopen(path.c_str(), mode);
  if (file == nullptr) return errno;
  const int cause = std::fwrite(content.data(), 1, content.size(), file) == content.size() ? 0 : errno;
  return std::fclose(file) == 0 ? cause : errno;
}

// Devices and pipes must not be replaced by a rename. Nor must the file behind /dev/stdout.
bool is_stream(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored) || path == "/dev/stdout" || path == "/dev/stderr";
}

// Follows symbolic links, so that a rename replaces their target.
fs::path real_location(const fs::path& path) {
  std::error_code error;
  fs::path location = fs::weakly_canonical(fs::absolute(path, error), error);
  if (error) fail_to_write(path, error.value());
  return location;
}

}  // namespace

std::string read_file(const fs::path& path) {
  const auto fail = [&](ExitCode code, std::string_view cause) {
    return Error(code, fmt::format("cannot read {}: {}", path.string(), cause));
  };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
  if (!file) throw fail(ExitCode::bad_usage, std::strerror(errno));
  const auto check_size = [&](size_t bytes) {
    if (bytes > kMaxFileBytes) throw fail(ExitCode::bad_input, "it is larger than the limit of 1 GiB");
  };
  std::string content;
  std::error_code no_size;
  if (const size_t size = fs::file_size(path, no_size); !no_size) {
    check_size(size);
    content.reserve(size);
  }
  std::array<char, 1 << 16> block;
  while (const size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    check_size(content.size() + count);
    content.append(block.data(), count);
  }
  if (std::ferror(file.get()) != 0) throw fail(ExitCode::bad_usage, std::strerror(errno));
  if (content.starts_with("\xEF\xBB\xBF")) content.erase(0, 3);
  return content;
}

void write_file(const fs::path& path, std::string_view content) {
  if (is_stream(path)) {
    if (const int cause = write_in_place(path, content, "ab")) fail_to_write(path, cause);
    return;
  }
  const std::lock_guard lock(file_write_mutex());
  const fs::path target = real_location(path);
  // Machines that share a folder may share a process id too, so the name holds the time as well.
  const auto now = Clock::now().time_since_epoch().count();
  const fs::path temporary = target.parent_path() / fmt::format(".gander-{}-{}.tmp", getpid(), now);
  int cause = write_in_place(temporary, content, "wb");
  if (cause == 0 && std::rename(temporary.c_str(), target.c_str()) != 0) cause = errno;
  if (cause != 0) {
    std::remove(temporary.c_str());
    fail_to_write(path, cause);
  }
}

void check_writable(const fs::path& path) {
  if (is_stream(path)) return;
  const fs::path target = real_location(path);
  if (fs::is_directory(target)) fail_to_write(path, EISDIR);
  if (access(target.parent_path().c_str(), W_OK) != 0) fail_to_write(path, errno);
}

std::recursive_mutex& file_write_mutex() {
  static std::recursive_mutex mutex;
  return mutex;
}

}  // namespace gander
