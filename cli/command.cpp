#include "cli/command.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <new>
#include <string_view>

#include "cli/output.hpp"

namespace gander::cli {
namespace {

template <class Value>
CLI::Option* add(CLI::App& app, const std::string& name, Value& value, const std::string& help) {
  if (name.starts_with('[')) return app.add_option(name.substr(1, name.size() - 2), value, help);
  return app.add_option(name, value, help)->required(!name.starts_with('-'));
}

CLI::Validator at_least(double minimum, const std::string& expectation) {
  const auto check = [=](const std::string& text) {
    return std::strtod(text.c_str(), nullptr) >= minimum ? "" : "expected " + expectation + ", not " + text;
  };
  return {check, ""};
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
  add(*app_, name, value, help)->check(at_least(std::numeric_limits<double>::min(), "a positive number"));
}

void Command::real(const std::string& name, double& value, double minimum, double maximum,
                   const std::string& help) {
  add(*app_, name, value, help)
      ->check(at_least(minimum, "a number in its range"))
      ->check(CLI::Range(minimum, maximum));
}

void Command::integer(const std::string& name, int64_t& value, int64_t minimum, const std::string& help) {
  add(*app_, name, value, help)
      ->check(
          at_least(static_cast<double>(minimum), "a whole number of at least " + std::to_string(minimum)));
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
    program.parse(argc, argv);
    return 0;
  } catch (const CLI::RuntimeError& finished) {
    return finished.get_exit_code();
  } catch (const CLI::Success& help) {
    return program.exit(help);
  } catch (const CLI::ParseError& error) {
    return fail(ExitCode::bad_usage, std::string(error.what()) + "\nRun with --help for the options.");
  } catch (const Error& error) {
    return fail(error.code(), error.what());
  } catch (const std::bad_alloc&) {
    return fail(ExitCode::out_of_memory, "out of memory");
  } catch (const std::exception& error) {
    return fail(ExitCode::internal_error, std::string("internal error: ") + error.what());
  }
}

}  // namespace gander::cli
