#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gander {

// Where a run puts results that get ever better: in one file that each replaces, or, as the IPC asks, in the
// numbered files PATH.1, PATH.2 and so on.
class ResultFile {
 public:
  // Throws now if the results could not be written, or would replace one of the inputs.
  ResultFile(std::string path, bool is_numbered, const std::vector<std::string>& inputs);

  // Returns the name of the file. The first numbered result removes those of an earlier run, as readers take
  // the highest number for the best.
  std::string write(std::string_view content);

 private:
  std::vector<std::string> files_in_the_way() const;
  std::string numbered(size_t number) const { return path_ + "." + std::to_string(number); }

  std::string path_;
  bool is_numbered_;
  size_t written_ = 0;
};

}  // namespace gander
