#include "cli/output.hpp"

#include <fmt/core.h>
#include <unistd.h>
#include <nlohmann/json.hpp>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "cli/watchdog.hpp"

namespace gander::cli {
namespace {

std::string json_line(const nlohmann::ordered_json& object) {
  return object.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

}  // namespace

void print_text(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw Error(ExitCode::write_failed, std::string("cannot write the output: ") + std::strerror(errno));
  }
}

void print_json(const nlohmann::ordered_json& object) {
  print_text(json_line(object));
}

std::string_view status_name(ExitCode code) {
  switch (code) {
    case ExitCode::done:
    case ExitCode::satisfied:
      return "solved";
    case ExitCode::invalid_answer:
      return "invalid";
    case ExitCode::unsolvable:
      return "unsolvable";
    case ExitCode::gave_up:
      return "gave_up";
    case ExitCode::out_of_memory:
      return "out_of_memory";
    case ExitCode::out_of_time:
      return "out_of_time";
    case ExitCode::bad_input:
      return "bad_input";
    case ExitCode::unsupported:
      return "unsupported";
    case ExitCode::write_failed:
      return "write_failed";
    case ExitCode::bad_usage:
      return "bad_usage";
    case ExitCode::internal_error:
      break;
  }
  return "internal_error";
}

void print_failure(ExitCode code, const std::string& message, bool json) {
  std::fprintf(stderr, "gander: %s\n", message.c_str());
  if (json) std::fputs(json_line({{"status", status_name(code)}, {"error", message}}).c_str(), stdout);
  std::fflush(stdout);  // The process may end without closing its streams.
}

bool shows_progress(bool requested) {
  return requested || isatty(STDERR_FILENO) != 0;
}

void print_progress(bool requested, std::string_view line) {
  if (shows_progress(requested))
    print_aside(fmt::format("[{:7.2f}s] {}\n", seconds_since(process_start()), line));
}

void print_aside(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stderr);
}

}  // namespace gander::cli
