#include "base/destination.hpp"

#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <charconv>
#include <cstdio>
#include <map>
#include <optional>
#include <set>

#include "base/files.hpp"
#include "base/hash.hpp"

namespace gander {
namespace {

namespace fs = std::filesystem;

constexpr int kMaxLinks = 40;

// The same for all names of a file, and none if there is no file.
using FileIdentity = std::optional<std::pair<dev_t, ino_t>>;

FileIdentity identity(const std::string& path) {
  struct stat status = {};
  return stat(path.c_str(), &status) == 0 ? FileIdentity({status.st_dev, status.st_ino}) : std::nullopt;
}

uint64_t name_hash(const fs::path& file) {
  return combine_all(0, file.filename().string());
}

// Every write of a file uses the same temporary one, so the next write clears away what a killed one left.
fs::path temporary_for(const fs::path& file) {
  return file.parent_path() / fmt::format(".gander-{:016x}.tmp", combine(name_hash(file), geteuid()));
}

// Waits for other writers. Each of them renames or removes the file before it lets go.
Descriptor open_alone(const fs::path& temporary) {
  while (true) {
    Descriptor file(open(temporary.c_str(), O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666));
    if (!file) return file;
    // A file system without locks still serves one writer at a time.
    TEMP_FAILURE_RETRY(flock(file.number(), LOCK_EX));
    struct stat opened = {};
    struct stat named = {};
    fstat(file.number(), &opened);
    if (lstat(temporary.c_str(), &named) == 0 && named.st_ino == opened.st_ino) return file;
  }
}

}  // namespace

Destination::Destination(fs::path path) : path_(std::move(path)), target_(path_) {
  if (path_.empty()) throw Error(ExitCode::bad_usage, "the name of a file to write is empty");
  std::error_code error;
  for (int links = 0;; ++links) {
    if (links > kMaxLinks) fail(ELOOP);
    const fs::path folder = fs::canonical(target_.has_parent_path() ? target_.parent_path() : ".", error);
    if (error) fail(error.value());
    const std::string name = target_.filename();
    target_ = folder / name;
    if (fs::equivalent(folder, "/proc/self/fd", error)) {
      // A copy shares its position with the descriptor. A file that is opened again would not.
      int number = -1;
      std::from_chars(name.data(), name.data() + name.size(), number);
      stream_ = Descriptor(fcntl(number, F_DUPFD_CLOEXEC, 0));
      if (!stream_) fail(errno);
      break;
    }
    if (!fs::is_symlink(target_, error)) break;
    target_ = folder / fs::read_symlink(target_);
  }
  is_stream_ = stream_ || fs::is_other(path_, error);
}

void Destination::check() {
  if (!is_stream_) {
    draft("\n", [](const char* temporary) { return std::remove(temporary); });
  } else if (!stream_ && fs::is_fifo(path_)) {
    // To open and close it would end its reader.
    if (access(path_.c_str(), W_OK) != 0) fail(errno);
  } else {
    open_stream();
    if (::write(stream_.number(), "", 0) != 0) fail(errno);
  }
}

void Destination::open_stream() {
  if (!stream_) stream_ = Descriptor(TEMP_FAILURE_RETRY(open(path_.c_str(), O_WRONLY | O_CLOEXEC)));
  if (!stream_) fail(errno);
}

void Destination::write(std::string_view content) {
  if (is_stream_) {
    open_stream();
    write_all(stream_, content);
  } else {
    draft(content, [&](const char* temporary) { return std::rename(temporary, target_.c_str()); });
  }
}

void Destination::draft(std::string_view content, FunctionRef<int(const char*)> finish) const {
  struct stat earlier = {};
  const bool exists = stat(target_.c_str(), &earlier) == 0;
  if (!exists && errno != ENOENT) fail(errno);
  if (exists && S_ISDIR(earlier.st_mode)) fail(EISDIR);
  // A rename would ignore the file's own protection.
  if (exists && access(target_.c_str(), W_OK) != 0 && errno != ENOENT) fail(errno);

  const std::lock_guard lock(file_write_mutex());
  const fs::path temporary = temporary_for(target_);
  const Descriptor file = open_alone(temporary);
  if (!file) fail(errno);
  try {
    if (exists) fchmod(file.number(), earlier.st_mode & ACCESSPERMS);
    write_all(file, content);
    if (ftruncate(file.number(), std::ssize(content)) != 0)
      fail(errno);  // A killed write may have left more.
    // A network file system reports a full disk on closing. Closing a copy keeps the lock.
    if (close(dup(file.number())) != 0 || finish(temporary.c_str()) != 0) fail(errno);
  } catch (...) {
    std::remove(temporary.c_str());
    throw;
  }
}

Descriptor Destination::claim() const {
  // A folder can only be locked for reading, but the kernel tells whether anyone else holds the same byte.
  Descriptor folder = open_for_reading(target_.parent_path());
  struct flock byte = {.l_type = F_RDLCK,
                       .l_whence = SEEK_SET,
                       .l_start = static_cast<off_t>(name_hash(target_) >> 2),
                       .l_len = 1};
  fcntl(folder.number(), F_OFD_SETLK, &byte);
  byte.l_type = F_WRLCK;
  if (fcntl(folder.number(), F_OFD_GETLK, &byte) == 0 && byte.l_type != F_UNLCK)
    throw Error(ExitCode::write_failed,
                fmt::format("cannot write {}: another run is writing it", path_.string()));
  return folder;
}

void Destination::write_all(const Descriptor& file, std::string_view content) const {
  while (!content.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(::write(file.number(), content.data(), content.size()));
    if (count < 0) fail(errno);
    content.remove_prefix(count);
  }
}

void Destination::fail(int cause) const {
  throw Error(ExitCode::write_failed,
              fmt::format("cannot write {}: {}", path_.string(), std::strerror(cause)));
}

void make_folder(const fs::path& folder) {
  if (std::error_code error; !folder.empty() && !fs::create_directories(folder, error) && error)
    throw Error(ExitCode::write_failed, fmt::format("cannot make {}: {}", folder.string(), error.message()));
}

void check_outputs(const std::vector<std::string>& outputs, const std::vector<std::string>& inputs) {
  std::map<FileIdentity, std::string> read;
  for (const std::string& input : inputs) read.emplace(identity(input), input);
  read.erase(std::nullopt);
  std::set<fs::path> targets;
  for (const std::string& output : outputs) {
    if (output.empty()) continue;
    Destination destination(output);
    destination.check();
    if (destination.is_stream()) continue;
    if (!targets.insert(destination.target()).second)
      throw Error(ExitCode::bad_usage, "two outputs name the same file, " + output);
    if (const auto input = read.find(identity(output)); input != read.end())
      throw Error(ExitCode::bad_usage, "the output would replace the input " + input->second);
  }
}

}  // namespace gander
