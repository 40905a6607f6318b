#include "cli/checks.hpp"

#include "base/error.hpp"

namespace gander::cli {

void check_device(const std::string& device) {
  if (device != "cpu")
    throw Error(ExitCode::unsupported, "WL models and classical heuristics run on the CPU only");
}

}  // namespace gander::cli
