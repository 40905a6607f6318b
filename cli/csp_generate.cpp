#include <nlohmann/json.hpp>

#include <memory>

#include "cli/csp.hpp"
#include "cli/output.hpp"
#include "learning/csp/policy/distributions.hpp"
#include "learning/csp/policy/generated_text.hpp"

namespace gander::cli {
namespace {

struct Arguments {
  std::string distribution;
  int64_t variables = 0;
  int64_t clauses = 0;
  int64_t clause_length = 0;
  int64_t seed = 0;
  bool json = false;
};

csp::Problem generate(const Arguments& given) {
  const csp::Distribution& distribution = csp::distribution_named(given.distribution);
  const auto variables =
      static_cast<uint32_t>(given.variables > 0 ? given.variables : distribution.variables);
  Random random(given.seed);
  if (given.clauses == 0 && given.clause_length == 0) return distribution.generate(variables, random);
  if (given.distribution.find("sat") == std::string::npos)
    throw Error(ExitCode::bad_usage, "--clauses and --clause-length are for formulas");
  if (given.clauses == 0) throw Error(ExitCode::bad_usage, "--clause-length needs --clauses");
  return csp::random_formula(variables, given.clauses, given.clause_length > 0 ? given.clause_length : 3,
                             random);
}

ExitCode run_generate(const Arguments& given) {
  const std::string text = generated_text(generate(given));
  if (given.json) {
    print_json({{"status", "generated"}, {"text", text}});
  } else {
    print_text(text);
  }
  return ExitCode::done;
}

}  // namespace

void declare_csp_generate(CLI::App& group) {
  const auto given = std::make_shared<Arguments>();
  Command command(
      group, "generate", "Print a random problem from one of the training distributions.",
      "gander csp generate maxsat --variables 10000 --clauses 300000 --clause-length 5 > large.cnf");
  command.choice("DISTRIBUTION", given->distribution, csp::distribution_names(),
                 "It sets the format: DIMACS CNF, a DIMACS graph or Model RB");
  command.integer("--variables", given->variables, csp::kMinGeneratedVariables, csp::kMaxGeneratedVariables,
                  "Default: as in training");
  command.integer("--clauses", given->clauses, 1, "For formulas (default: drawn as in training)");
  command.integer("--clause-length", given->clause_length, 1, "With --clauses (default: 3)");
  command.seed(given->seed);
  command.json(given->json);
  command.run([given] { return run_generate(*given); });
}

}  // namespace gander::cli
