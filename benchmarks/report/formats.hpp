#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

#include "benchmarks/report/scores.hpp"

namespace gander::benchmarks {

std::string format_terminal(const Summary& summary);

// One line for each domain and configuration.
std::string format_csv(const Summary& summary);

// Tables to \input. They need no package.
std::string format_latex(const Summary& summary);

nlohmann::ordered_json format_json(const Summary& summary);

// One page with the tables and plots. It loads nothing and has no script.
std::string format_html(const ResultTable& table, const Summary& summary);

}  // namespace gander::benchmarks
