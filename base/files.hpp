#pragma once

#include <cstddef>
#include <filesystem>
#include <mutex>
#include <string>
#include <string_view>

namespace gander {

inline constexpr size_t kMaxFileBytes = size_t{1} << 30;

// The whole file, without a leading UTF-8 byte order mark. Pipes work too.
std::string read_file(const std::filesystem::path& path);

// Replaces the file in one step, so that a reader sees the old content or the new and never a part.
void write_file(const std::filesystem::path& path, std::string_view content);

// Throws now what `write_file` would throw later for a missing or read-only folder.
void check_writable(const std::filesystem::path& path);

// `write_file` holds this lock. Take it before ending the process abruptly, to leave no temporary file.
std::recursive_mutex& file_write_mutex();

}  // namespace gander
