#include "cli/csp_methods.hpp"

#include "base/hash.hpp"
#include "learning/csp/local/portfolio.hpp"

namespace gander::cli {

void CspMethodOptions::declare(Command& command) {
  command.choice("--method", name, {"auto", "local"},
                 "`local` is local search, and `auto` adds backtracking");
}

csp::Method CspMethodOptions::load() const {
  return name == "local" ? csp::search_locally : csp::search_automatically;
}

uint64_t CspMethodOptions::digest() const {
  return combine_all(0, name);
}

}  // namespace gander::cli
