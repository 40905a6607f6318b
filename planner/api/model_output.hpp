#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "planner/api/result_file.hpp"

namespace gander {

// The output of a training of any kind. One run at a time can have it. A run's first models are poor, so the
// model that they replace is kept in PATH.before-training until a run finishes.
class ModelOutput {
 public:
  // Throws now if models could not be written.
  ModelOutput(const std::string& path, bool is_numbered);

  // Throws if a model would replace one of the inputs or of the other outputs, or these an input.
  void check_apart(const std::vector<std::string>& inputs, std::vector<std::string> outputs = {}) const;
  // The name for a file that goes with the model, such as a checkpoint. A stream has none.
  std::string beside(std::string_view suffix) const;

  // See `ResultFile`.
  std::string write(std::string_view model);
  // Returns the file that keeps the earlier model, if there still is one.
  std::string close(bool is_finished);

 private:
  ResultFile file_;
  Descriptor claim_;
  std::string earlier_;
  bool has_written_ = false;
};

}  // namespace gander
