#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>

#include "base/error.hpp"

namespace gander::cli {

// Writes to standard output and flushes. A failed write throws.
void print_text(std::string_view text);
void print_json(const nlohmann::ordered_json& object);

// The `status` that `--json` gives for an exit code.
std::string_view status_name(ExitCode code);

void print_failure(ExitCode code, const std::string& message, bool json);

// Progress goes to standard error only on a terminal or on request: Lab takes any text there for an error.
bool shows_progress(bool requested);
// Adds the time, if progress is shown. A failed write does not end the run.
void print_progress(bool requested, std::string_view line);
// For other text on standard error.
void print_aside(std::string_view text);

}  // namespace gander::cli
