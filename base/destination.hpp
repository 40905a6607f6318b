#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/descriptor.hpp"
#include "base/function_ref.hpp"

namespace gander {

// What a path to write to stands for: a file, which is replaced in one step, or a stream, which is added to.
// Streams are devices, pipes and the process's own descriptors, such as /dev/stdout. Faults throw
// `write_failed`.
class Destination {
 public:
  explicit Destination(std::filesystem::path path);

  bool is_stream() const { return is_stream_; }
  // Where symbolic links lead. It need not exist.
  const std::filesystem::path& target() const { return target_; }

  // Throws now what `write` would throw later.
  void check();
  // The reader of a pipe sees its end only when this object goes. Waits until there is a reader.
  void open_stream();

  void write(std::string_view content);

  // Keeps others from claiming the file while the descriptor is open. It leaves no trace on the disk.
  Descriptor claim() const;

 private:
  [[noreturn]] void fail(int cause) const;
  void write_all(const Descriptor& file, std::string_view content) const;
  // Writes the temporary file, and then gives its name to `finish`.
  void draft(std::string_view content, FunctionRef<int(const char*)> finish) const;

  std::filesystem::path path_;
  std::filesystem::path target_;
  bool is_stream_ = false;
  Descriptor stream_;
};

// With its parents. It may exist, or be the empty path.
void make_folder(const std::filesystem::path& folder);

// Throws unless each output can be written, and is neither an input nor another output. Empty names stand for
// options that were not given.
void check_outputs(const std::vector<std::string>& outputs, const std::vector<std::string>& inputs);

}  // namespace gander
