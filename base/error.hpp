#pragma once

#include <stdexcept>
#include <string>

namespace gander {

// The values follow Fast Downward.
enum class ExitCode {
  done = 0,
  invalid_answer = 1,
  satisfied = 10,  // As in the SAT competition.
  unsolvable = 11,
  gave_up = 12,
  out_of_memory = 22,
  out_of_time = 23,
  bad_input = 31,
  internal_error = 32,
  unsupported = 34,
  write_failed = 35,
  bad_usage = 36,
};

// A failure whose message is written for the user.
class Error : public std::runtime_error {
 public:
  Error(ExitCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
  ExitCode code() const { return code_; }

 private:
  ExitCode code_;
};

}  // namespace gander
