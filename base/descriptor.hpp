#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <string>
#include <utility>

#include "base/error.hpp"

namespace gander {

// Throws with the cause that `errno` holds.
[[noreturn]] inline void fail_with_errno(ExitCode code, const std::string& what) {
  throw Error(code, what + ": " + std::strerror(errno));
}

// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  int number() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }
  void close() {
    if (number_ >= 0) ::close(std::exchange(number_, -1));
  }

  // From the current position to the end, or to the first error.
  std::string read_rest() const {
    std::string text;
    std::array<char, 1 << 14> block;
    while (true) {
      const ssize_t count = TEMP_FAILURE_RETRY(::read(number_, block.data(), block.size()));
      if (count <= 0) return text;
      text.append(block.data(), count);
    }
  }

 private:
  int number_;
};

inline Descriptor open_for_reading(const std::string& path) {
  return Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC));
}

inline Descriptor open_for_writing(const std::string& path) {
  Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (!file) fail_with_errno(ExitCode::write_failed, "cannot write " + path);
  return file;
}

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) fail_with_errno(ExitCode::internal_error, "cannot make a pipe");
    reader = Descriptor(ends[0]);
    writer = Descriptor(ends[1]);
  }

  Descriptor reader;
  Descriptor writer;
};

}  // namespace gander
