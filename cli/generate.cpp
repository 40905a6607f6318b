#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <filesystem>
#include <memory>

#include "base/destination.hpp"
#include "base/files.hpp"
#include "benchmarks/examples/examples.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"

namespace gander::cli {
namespace {

namespace fs = std::filesystem;
using benchmarks::GeneratedFile;

struct GenerateOptions {
  std::string name;
  std::string output;
  int64_t size = 0;
  int64_t seed = 0;
  bool domain = false;
  bool json = false;
};

// It checks every file before it writes any.
void write_without_loss(const std::vector<GeneratedFile>& files) {
  std::error_code error;
  for (const auto& [path, text] : files) {
    if (!fs::is_regular_file(path, error) || fs::is_empty(path, error)) continue;
    if (fs::file_size(path, error) == text.size() && read_file(path) == text) continue;
    throw Error(
        ExitCode::bad_usage,
        fmt::format("{} exists and differs, so nothing was written; remove it or choose another --output",
                    path.string()));
  }
  for (const GeneratedFile& file : files) {
    make_folder(file.path.parent_path());
    check_writable(file.path);
  }
  for (const auto& [path, text] : files) write_file(path, text);
}

std::vector<GeneratedFile> generate_files(const GenerateOptions& options) {
  const benchmarks::Example& example = benchmarks::find_example(options.name);
  if (options.domain && options.size > 0)
    throw Error(ExitCode::bad_usage, "give --domain or --size, not both");
  if (options.domain) return {{options.output, std::string(example.domain)}};
  if (options.size > 0) return {{options.output, generate_task(example, options.size, options.seed)}};
  if (options.output.empty()) {
    throw Error(ExitCode::bad_usage, "give --output FOLDER for a suite, --size N for one task, or --domain");
  }
  std::vector<GeneratedFile> files = generate_suite(example, options.seed);
  for (GeneratedFile& file : files) file.path = options.output / file.path;
  return files;
}

ExitCode run_generate(const GenerateOptions& options) {
  const std::vector<GeneratedFile> files = generate_files(options);
  const bool prints = options.output.empty();
  if (!prints) write_without_loss(files);
  if (options.json && prints) {
    print_json({{"status", "generated"}, {"text", files.front().text}});
  } else if (options.json) {
    print_json({{"status", "generated"}, {"output", options.output}, {"files", files.size()}});
  } else if (prints) {
    print_text(files.front().text);
  } else if (files.size() > 1) {
    print_text(fmt::format("Wrote the domain and {} tasks to {}\n", files.size() - 1, options.output));
  }
  return ExitCode::done;
}

}  // namespace

void declare_generate(CLI::App& program) {
  const auto options = std::make_shared<GenerateOptions>();
  std::vector<std::string> names;
  std::string summaries = "The example domain";
  for (const benchmarks::Example& example : benchmarks::examples()) {
    names.emplace_back(example.name);
    summaries += fmt::format("\n{}: {}", example.name, example.summary);
  }
  Command command(program, "generate", "Write training and test tasks for an example domain.",
                  "gander generate canals --output canals");
  command.choice("NAME", options->name, names, summaries);
  command.text("--output", options->output, "The folder for the suite, or the file for --size or --domain");
  command.integer("--size", options->size, 1,
                  "Make one task of this size, and print it unless --output is given");
  command.flag("--domain", options->domain, "Make only the domain, and print it unless --output is given");
  command.seed(options->seed);
  command.json(options->json);
  command.run([options] { return run_generate(*options); });
}

}  // namespace gander::cli
