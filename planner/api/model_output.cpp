#include "planner/api/model_output.hpp"

#include "base/files.hpp"

namespace gander {

namespace fs = std::filesystem;

ModelOutput::ModelOutput(const std::string& path, bool is_numbered)
    : file_(path, is_numbered, {}), earlier_(is_numbered ? "" : beside(".before-training")) {
  if (!file_.destination().is_stream()) claim_ = file_.destination().claim();
}

void ModelOutput::check_apart(const std::vector<std::string>& inputs,
                              std::vector<std::string> outputs) const {
  for (const std::string& file : file_.files_in_the_way()) outputs.push_back(file);
  outputs.push_back(earlier_);
  check_outputs(outputs, inputs);
}

std::string ModelOutput::beside(std::string_view suffix) const {
  return file_.destination().is_stream() ? "" : file_.path() + std::string(suffix);
}

std::string ModelOutput::write(std::string_view model) {
  const std::lock_guard lock(file_write_mutex());
  // If a copy is there already, the model in the way is that of an unfinished run.
  if (!has_written_ && !earlier_.empty() && fs::exists(file_.path()) && !fs::exists(earlier_))
    write_file(earlier_, read_file(file_.path()));
  std::string name = file_.write(model);
  has_written_ = true;
  return name;
}

std::string ModelOutput::close(bool is_finished) {
  const std::lock_guard lock(file_write_mutex());
  file_.close();
  std::error_code missing;
  if (is_finished && has_written_) fs::remove(earlier_, missing);
  return fs::exists(earlier_, missing) ? earlier_ : "";
}

}  // namespace gander
