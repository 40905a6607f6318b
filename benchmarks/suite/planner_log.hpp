#pragma once

#include <filesystem>
#include <string>

#include "benchmarks/suite/result.hpp"

namespace gander::benchmarks {

// Planners print their statistics last, so the end of a log is enough however long it is.
std::string read_log_end(const std::filesystem::path& path);

// Takes the last figures that the log gives, as Gander's JSON or as the lines that Downward Lab reads.
void read_statistics(const std::string& log, Result& result);

// The last line that is neither blank nor JSON, shortened. It usually says why a program failed.
std::string last_words(const std::string& log);

}  // namespace gander::benchmarks
