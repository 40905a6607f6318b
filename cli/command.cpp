#include "cli/command.hpp"

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <limits>
#include <new>
#include <sstream>
#include <string_view>

#include "cli/output.hpp"

namespace gander::cli {
namespace {

constexpr int64_t kMaxThreads = 1024;

template <class Value>
CLI::Option* add(CLI::App& app, const std::string& name, Value& value, const std::string& help) {
  if (name.starts_with('[')) return app.add_option(name.substr(1, name.size() - 2), value, help);
  return app.add_option(name, value, help)->required(!name.starts_with('-'));
}

CLI::Validator within(double minimum, double maximum, const std::string& expectation) {
  const auto check = [=](const std::string& text) {
    const double value = std::strtod(text.c_str(), nullptr);
    return minimum <= value && value <= maximum ? "" : "expected " + expectation + ", not " + text;
  };
  return {check, ""};
}

void parse_or_help(CLI::App& program, int argc, char** argv) {
  try {
    program.parse(argc, argv);
  } catch (const CLI::Success& help) {
    std::ostringstream text;
    program.exit(help, text);
    print_text(text.str());
  } catch (const CLI::RequiredError&) {
    const CLI::App* group = &program;
    while (!group->get_subcommands().empty()) group = group->get_subcommands().front();
    std::vector<std::string> names;
    for (const CLI::App* command : group->get_subcommands({})) names.push_back(command->get_name());
    if (names.empty()) throw;
    throw Error(ExitCode::bad_usage, fmt::format("expected one of the commands {}", fmt::join(names, ", ")));
  }
}

}  // namespace

CLI::App& declare_group(CLI::App& program, const std::string& name, const std::string& summary) {
  return *program.add_subcommand(name, summary)->require_subcommand(1);
}

Command::Command(CLI::App& program, const std::string& name, const std::string& summary,
                 const std::string& example)
    : app_(program.add_subcommand(name, summary)) {
  app_->footer("Example:\n  " + example);
}

void Command::flag(const std::string& name, bool& value, const std::string& help) {
  app_->add_flag(name, value, help);
}

void Command::text(const std::string& name, std::string& value, const std::string& help) {
  add(*app_, name, value, help)->capture_default_str();
}

void Command::required_text(const std::string& name, std::string& value, const std::string& help) {
  add(*app_, name, value, help)->required();
}

void Command::texts(const std::string& name, std::vector<std::string>& values, const std::string& help) {
  add(*app_, name, values, help)->allow_extra_args(!name.starts_with('-'));
}

void Command::choice(const std::string& name, std::string& value, const std::vector<std::string>& choices,
                     const std::string& help) {
  add(*app_, name, value, help)->check(CLI::IsMember(choices))->capture_default_str();
}

void Command::positive(const std::string& name, double& value, const std::string& help) {
  add(*app_, name, value, help)
      ->check(within(std::numeric_limits<double>::min(), INFINITY, "a positive number"));
}

void Command::real(const std::string& name, double& value, double minimum, double maximum,
                   const std::string& help) {
  add(*app_, name, value, help)
      ->check(within(minimum, maximum, fmt::format("a number from {} to {}", minimum, maximum)));
}

void Command::integer(const std::string& name, int64_t& value, int64_t minimum, const std::string& help) {
  add(*app_, name, value, help)
      ->check(within(static_cast<double>(minimum), INFINITY,
                     fmt::format("a whole number of at least {}", minimum)));
}

void Command::integer(const std::string& name, int64_t& value, int64_t minimum, int64_t maximum,
                      const std::string& help) {
  add(*app_, name, value, help)
      ->check(within(static_cast<double>(minimum), static_cast<double>(maximum),
                     fmt::format("a whole number from {} to {}", minimum, maximum)));
}

void Command::seed(int64_t& value) {
  integer("--seed", value, 0, "For the random numbers (default: 0)");
}

void Command::threads(int64_t& value, const std::string& help) {
  integer("--threads", value, 1, kMaxThreads, help);
}

void Command::device(std::string& value, const std::string& help) {
  choice("--device", value, {"cpu", "cuda"}, help);
}

void Command::limits(double& seconds, double& mebibytes) {
  positive("--time-limit", seconds,
           "Seconds of wall time from the start of the process" +
               (seconds > 0 ? fmt::format(" (default: {})", seconds) : ""));
  positive("--memory-limit", mebibytes, "MiB of resident memory");
}

void Command::progress(bool& value) {
  flag("--progress", value, "Show progress even if standard error is no terminal");
}

void Command::json(bool& value) {
  flag("--json", value, "Print the result as one JSON object");
}

void Command::run(std::function<ExitCode()> body) {
  app_->callback([body = std::move(body)] { throw CLI::RuntimeError(static_cast<int>(body())); });
}

int run_program(int argc, char** argv, const std::vector<void (*)(CLI::App&)>& commands) {
  CLI::App program("Gander: a PDDL planner that learns its own heuristic.", "gander");
  program.set_version_flag("--version", "gander " GANDER_VERSION);
  program.require_subcommand(1);
  for (const auto declare : commands) declare(program);
  const bool json = std::find(argv, argv + argc, std::string_view("--json")) != argv + argc;
  const auto fail = [&](ExitCode code, const std::string& message) {
    print_failure(code, message, json);
    return static_cast<int>(code);
  };
  try {
    parse_or_help(program, argc, argv);
    return 0;
  } catch (const CLI::RuntimeError& finished) {
    return finished.get_exit_code();
  } catch (const CLI::ParseError& error) {
    return fail(ExitCode::bad_usage, std::string(error.what()) + "\nRun with --help for the options.");
  } catch (const Error& error) {
    return fail(error.code(), error.what());
  } catch (const std::filesystem::filesystem_error& error) {
    return fail(ExitCode::bad_usage,
                fmt::format("cannot use {}: {}", error.path1().string(), error.code().message()));
  } catch (const std::bad_alloc&) {
    return fail(ExitCode::out_of_memory, "out of memory");
  } catch (const std::exception& error) {
    return fail(ExitCode::internal_error, std::string("internal error: ") + error.what());
  }
}

}  // namespace gander::cli
