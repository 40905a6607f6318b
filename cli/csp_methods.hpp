#pragma once

#include <cstdint>
#include <string>

#include "cli/command.hpp"
#include "learning/csp/problem/search.hpp"

namespace gander::cli {

// Turns `--method` and the options that go with it into a search.
struct CspMethodOptions {
  std::string name = "auto";

  void declare(Command& command);
  csp::Method load() const;
  // Differs between any two methods or models that may search differently.
  uint64_t digest() const;
};

}  // namespace gander::cli
