#include "cli/csp_methods.hpp"

#include <fmt/core.h>

#include <memory>

#include "base/files.hpp"
#include "base/hash.hpp"
#include "learning/csp/local/portfolio.hpp"
#include "learning/csp/policy/distributions.hpp"
#include "learning/csp/policy/policy_file.hpp"
#include "learning/csp/policy/search.hpp"
#include "planner/api/shipped_models.hpp"

namespace gander::cli {
namespace {

bool is_learned(const CspMethodOptions& options) {
  return options.name == "gnn" || options.name == "wl";
}

std::unique_ptr<csp::Policy> read_model(const std::string& model, const std::string& kind) {
  std::unique_ptr<csp::Policy> policy = csp::read_policy(find_csp_model(model));
  if (policy->shape().kind() == kind) return policy;
  throw Error(ExitCode::bad_usage,
              fmt::format("{} is a model for --method {}", model, policy->shape().kind()));
}

}  // namespace

std::filesystem::path find_csp_model(const std::string& name) {
  return find_model(name, module_model_folder("csp"));
}

void CspMethodOptions::declare(Command& command) {
  command.choice(
      "--method", name, {"auto", "local", "gnn", "wl"},
      "`local` is local search, and `auto` adds backtracking. `gnn` and `wl` are learned policies");
  command.text("--model", model,
               "For `gnn` and `wl`: a file or a shipped model (default: the one that suits the problem)");
  command.device(device, "Where `gnn` runs");
}

csp::Method CspMethodOptions::load() const {
  if (device != "cpu" && name != "gnn") throw Error(ExitCode::bad_usage, "--device cuda needs --method gnn");
  if (!is_learned(*this)) {
    if (!model.empty()) throw Error(ExitCode::bad_usage, "--model needs --method gnn or --method wl");
    return name == "local" ? csp::search_locally : csp::search_automatically;
  }
  const std::shared_ptr<const csp::Policy> given = model.empty() ? nullptr : read_model(model, name);
  return [*this, given](const csp::Problem& problem, const csp::SearchLimits& limits,
                        csp::Incumbent& incumbent) {
    const auto policy =
        given ? given : read_model(fmt::format("{}-{}", csp::nearest_distribution(problem), name), name);
    return search_with_policy(*policy, problem, limits, incumbent, device);
  };
}

uint64_t CspMethodOptions::digest() const {
  uint64_t digest = combine_all(0, name);
  if (!is_learned(*this)) return digest;
  for (const std::string& used :
       model.empty() ? shipped_models(module_model_folder("csp")) : std::vector{model}) {
    digest = combine_all(digest, read_file(find_csp_model(used)));
  }
  return combine_all(digest, device);
}

}  // namespace gander::cli
