#pragma once

#include "cli/command.hpp"

// Each of these declares one subcommand, and lives in a file of that name.
namespace gander::cli {

void declare_plan(CLI::App& program);
void declare_train(CLI::App& program);
void declare_explain(CLI::App& program);
void declare_features(CLI::App& program);

void declare_validate(CLI::App& program);
void declare_generate(CLI::App& program);

void declare_bench(CLI::App& program);
void declare_report(CLI::App& program);

void declare_csp(CLI::App& program);
void declare_lcl(CLI::App& program);
void declare_ramsey(CLI::App& program);

}  // namespace gander::cli
