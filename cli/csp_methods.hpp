#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "cli/command.hpp"
#include "learning/csp/problem/search.hpp"

namespace gander::cli {

// Turns `--method` and the options that go with it into a search.
struct CspMethodOptions {
  std::string name = "auto";
  std::string model;
  std::string device = "cpu";

  void declare(Command& command);
  csp::Method load() const;
  // Differs between any two methods or models that may search differently.
  uint64_t digest() const;
};

// The file of this name, or else the shipped model.
std::filesystem::path find_csp_model(const std::string& name);

}  // namespace gander::cli
