#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace gander::test {

struct Outcome {
  int exit_code = 0;  // 128 plus the signal, if one ended the program.
  std::string out;
  std::string err;
};

// A temporary folder to write files and run the built program in.
class Sandbox {
 public:
  Sandbox();
  ~Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  std::filesystem::path path(std::string_view name = "") const { return root_ / "work" / name; }
  std::filesystem::path write(std::string_view name, std::string_view content) const;
  std::string read(std::string_view name) const;
  bool has(std::string_view name) const { return std::filesystem::exists(path(name)); }

  // Runs a bash command in the folder, with the built programs first on the PATH.
  Outcome run(const std::string& command) const;

 private:
  std::filesystem::path root_;
};

std::filesystem::path source_folder();

// The unpacked public benchmarks that GANDER_DATA names. It is empty, and their tests skip, when that is
// unset.
std::filesystem::path data_folder();

}  // namespace gander::test
