#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "base/error.hpp"

namespace CLI {
class App;
}

namespace gander::cli {

// Declares a command that has only subcommands, and returns their parent.
CLI::App& declare_group(CLI::App& program, const std::string& name, const std::string& summary);

// Declares one subcommand. It keeps CLI11, which is slow to compile, out of the commands' own files.
// A name without leading dashes is a required positional argument; in brackets it is an optional one.
class Command {
 public:
  Command(CLI::App& program, const std::string& name, const std::string& summary, const std::string& example);

  void flag(const std::string& name, bool& value, const std::string& help);
  void text(const std::string& name, std::string& value, const std::string& help);
  void required_text(const std::string& name, std::string& value, const std::string& help);
  void texts(const std::string& name, std::vector<std::string>& values, const std::string& help);
  void choice(const std::string& name, std::string& value, const std::vector<std::string>& choices,
              const std::string& help);
  void positive(const std::string& name, double& value, const std::string& help);
  void real(const std::string& name, double& value, double minimum, double maximum, const std::string& help);
  void integer(const std::string& name, int64_t& value, int64_t minimum, const std::string& help);
  void integer(const std::string& name, int64_t& value, int64_t minimum, int64_t maximum,
               const std::string& help);

  // The options that are the same in every command that has them.
  void seed(int64_t& value);
  void threads(int64_t& value, const std::string& help);
  void device(std::string& value, const std::string& help);
  void limits(double& seconds, double& mebibytes);
  void progress(bool& value);
  void json(bool& value);

  // What to do once the arguments are read. Its result is the exit code.
  void run(std::function<ExitCode()> body);

 private:
  CLI::App* app_;
};

// Reads the arguments, runs the chosen command and reports its errors. Returns the exit code.
int run_program(int argc, char** argv, const std::vector<void (*)(CLI::App&)>& commands);

}  // namespace gander::cli
