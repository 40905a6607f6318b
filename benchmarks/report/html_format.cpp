#include <fmt/core.h>

#include "benchmarks/report/chart.hpp"
#include "benchmarks/report/escape.hpp"
#include "benchmarks/report/formats.hpp"
#include "benchmarks/report/plots.hpp"
#include "benchmarks/report/sheet.hpp"

namespace gander::benchmarks {
namespace {

constexpr std::string_view kHead = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Benchmark report</title>
<style>
body { font: 15px/1.45 system-ui, sans-serif; color: #222; background: #fff; max-width: 1150px;
       margin: 2em auto; padding: 0 1em; }
h2 { font-size: 1.2em; margin-top: 2em; }
h2, p, li { overflow-wrap: anywhere; }
svg { max-width: 100%; height: auto; }
circle:hover { stroke: #000; fill-opacity: 1; }
.row { display: flex; flex-wrap: wrap; gap: 1.5em 2em; align-items: flex-start; margin: 1em 0; }
.sheet { max-width: 100%; overflow-x: auto; }
table { border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums; }
caption { font-weight: bold; text-align: left; padding: .3em .5em; }
th, td { padding: .15em .5em; text-align: right; white-space: nowrap; font-weight: normal; }
th:first-child { text-align: left; }
thead th { border-bottom: 1px solid #666; }
tr:nth-child(even) { background: #f4f4f4; }
.total > * { border-top: 1px solid #666; }
.best { font-weight: bold; }
.note { background: #fff4d6; padding: .4em .8em; }
.legend { display: flex; flex-wrap: wrap; gap: 0 1.2em; list-style: none; padding: 0; }
</style>
</head>
<body>
<h1>Benchmark report</h1>
)";

std::string html_table(const Sheet& sheet) {
  std::string html = fmt::format("<div class='sheet'><table>\n<caption>{}</caption>\n<thead><tr>",
                                 escape_markup(sheet.title));
  for (const Sheet::Cell& cell : sheet.header)
    html += "<th scope='col'>" + escape_markup(cell.text) + "</th>";
  html += "</tr></thead>\n<tbody>\n";
  for (const Sheet::Row& row : sheet.rows) {
    html += sheet.ends_with_total && &row == &sheet.rows.back() ? "<tr class='total'>" : "<tr>";
    html += "<th scope='row'>" + escape_markup(row.front().text) + "</th>";
    for (size_t column = 1; column < row.size(); ++column) {
      html += (row[column].best ? "<td class='best'>" : "<td>") + escape_markup(row[column].text) + "</td>";
    }
    html += "</tr>\n";
  }
  return html + "</tbody>\n</table></div>\n";
}

std::string scatter_section(const ResultTable& table) {
  std::string html =
      "<h2>Task by task</h2>\n<p>Each dot is a task; point at it for its name. Below the diagonal, the "
      "configuration on the vertical axis does better. Dots on the outer lines are tasks that only one of "
      "the two solves.</p>\n<ul class='legend'>\n";
  for (size_t domain = 0; domain < table.domains().size(); ++domain) {
    html += fmt::format("<li><span style='color: {}'>&#9679;</span> {}</li>\n", series_color(domain),
                        escape_markup(table.domains()[domain].name));
  }
  html += "</ul>\n";
  for (size_t column = 1; column < table.configurations().size(); ++column) {
    html += "<div class='row'>\n";
    for (const std::string& plot : scatter_plots(table, column)) html += plot;
    html += "</div>\n";
  }
  return html;
}

}  // namespace

std::string format_html(const ResultTable& table, const Summary& summary) {
  std::string html(kHead);
  for (const std::string& note : summary.notes) html += "<p class='note'>" + escape_markup(note) + "</p>\n";
  html += coverage_plot(table) + "<h2>Scores</h2>\n<div class='row'>\n";
  for (const Sheet& sheet : all_sheets(summary)) html += html_table(sheet);
  html += "</div>\n";
  if (table.configurations().size() > 1) html += scatter_section(table);
  return html + "</body>\n</html>\n";
}

}  // namespace gander::benchmarks
