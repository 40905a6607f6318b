#include "base/files.hpp"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "base/destination.hpp"
#include "base/error.hpp"

namespace gander {

namespace fs = std::filesystem;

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
  Destination(path).write(content);
}

void check_writable(const fs::path& path) {
  Destination(path).check();
}

std::recursive_mutex& file_write_mutex() {
  static std::recursive_mutex mutex;
  return mutex;
}

}  // namespace gander
