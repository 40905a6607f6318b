#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "benchmarks/report/result_table.hpp"

// Each plot is a whole SVG picture. Marks that fall on the same spot are drawn once, which bounds its size.
namespace gander::benchmarks {

// How many tasks each configuration solves within each time.
std::string coverage_plot(const ResultTable& table);

// The first configuration against the one in `column`, task by task: time, plan cost and expanded states, as
// far as both give them. A domain has the `series_color` of its index.
std::vector<std::string> scatter_plots(const ResultTable& table, size_t column);

}  // namespace gander::benchmarks
