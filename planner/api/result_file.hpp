#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/destination.hpp"

namespace gander {

// Where a run puts results that get ever better: in one file that each replaces, or, as the IPC asks, in the
// numbered files PATH.1, PATH.2 and so on. A stream cannot take a result back, so it gets only the last.
class ResultFile {
 public:
  // Throws now if the results could not be written, or would replace one of the inputs.
  ResultFile(std::string path, bool is_numbered, const std::vector<std::string>& inputs);

  const std::string& path() const { return path_; }
  const Destination& destination() const { return destination_; }
  // The files that the next result replaces or removes.
  std::vector<std::string> files_in_the_way() const;

  // Returns the name of the file. The first numbered result removes those of an earlier run, as readers take
  // the highest number for the best.
  std::string write(std::string_view content);
  // Call it after the last result.
  void close();

 private:
  std::string numbered(size_t number) const { return path_ + "." + std::to_string(number); }

  std::string path_;
  Destination destination_;
  bool is_numbered_;
  size_t written_ = 0;
  std::optional<std::string> held_;  // For a stream.
};

}  // namespace gander
