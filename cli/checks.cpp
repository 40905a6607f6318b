#include "cli/checks.hpp"

#include "base/error.hpp"
#include "base/files.hpp"

namespace gander::cli {

void check_output(const std::string& output, const std::vector<std::string>& inputs) {
  check_writable(output);
  for (const std::string& input : inputs) {
    std::error_code missing;
    if (std::filesystem::equivalent(output, input, missing)) {
      throw Error(ExitCode::bad_usage, "the output would replace the input " + input);
    }
  }
}

void check_device(const std::string& device) {
  if (device != "cpu")
    throw Error(ExitCode::unsupported, "WL models and classical heuristics run on the CPU only");
}

}  // namespace gander::cli
