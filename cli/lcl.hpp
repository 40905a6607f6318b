#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "cli/command.hpp"
#include "learning/graph/readers.hpp"
#include "learning/lcl/families.hpp"
#include "learning/lcl/model.hpp"

// What the subcommands of `gander lcl` share.
namespace gander::cli {

namespace lcl = learning::lcl;

void declare_lcl_solve(CLI::App& group);
void declare_lcl_verify(CLI::App& group);
void declare_lcl_eval(CLI::App& group);
void declare_lcl_train(CLI::App& group);
void declare_lcl_rules(CLI::App& group);

void declare_lcl_problem(Command& command, std::string& name);
// Throws `bad_usage` if none was named.
const lcl::Problem& lcl_problem(const std::string& name);

// --problem, --method and --model. A model file implies the other two.
struct LclMethodOptions {
  struct Choice {
    const lcl::Problem* problem;
    std::string method;
    std::unique_ptr<lcl::Model> model;  // None for Luby's algorithm.
    lcl::Algorithm algorithm;
    std::string file;  // Of the model.
  };

  std::string problem;
  std::string method;
  std::string model;

  void declare(Command& command);
  Choice choose() const;
};

// --format.
struct LclGraphOptions {
  std::string format = "auto";

  void declare(Command& command);
  learning::GraphFile read(const std::string& path) const;
};

// --skip-isolated.
struct LclIsolatedOption {
  bool skips = false;

  void declare(Command& command);
  // Why the graph has no valid labelling, if so.
  std::optional<std::string> obstacle(const lcl::Labelling& labelling) const;
};

// --family and --vertices.
struct LclFamilyOptions {
  std::string name = "random";
  int64_t vertices = 16;

  void declare(Command& command);
  lcl::Family choose() const;
};

}  // namespace gander::cli
