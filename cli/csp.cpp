#include "cli/csp.hpp"

#include "cli/commands.hpp"

namespace gander::cli {

void CspSearchOptions::declare(Command& command) {
  command.choice("--problem", goal, {"sat", "maxsat", "maxcut", "color"},
                 "What to solve. Without it, the file's format decides");
  command.integer("--colors", colours, 1, UINT32_MAX,
                  "The number of colours. Without it, as few as can be found");
  method.declare(command);
  command.integer("--steps", steps, 1, "The most steps in a run");
  command.integer("--runs", runs, 1, "Independent runs, of which the best counts (default: 1)");
  command.positive("--time-limit", seconds,
                   "Seconds for a file. Without this or --steps, the size of the problem sets a limit");
  command.seed(seed);
  command.json(json);
  command.progress(progress);
}

csp::ReadOptions CspSearchOptions::reading() const {
  return {csp::goal_named(goal), static_cast<uint32_t>(colours)};
}

csp::SearchLimits CspSearchOptions::limits() const {
  return {static_cast<uint64_t>(steps), static_cast<uint64_t>(runs), static_cast<uint64_t>(seed)};
}

void declare_csp(CLI::App& program) {
  CLI::App& group =
      declare_group(program, "csp", "Solve SAT, MaxSAT, MAX-CUT, colouring and constraint problems.");
  declare_csp_solve(group);
  declare_csp_eval(group);
  declare_csp_train(group);
  declare_csp_generate(group);
}

}  // namespace gander::cli
