#include <fmt/core.h>

#include <algorithm>

#include "benchmarks/report/escape.hpp"
#include "benchmarks/report/formats.hpp"
#include "benchmarks/report/sheet.hpp"

namespace gander::benchmarks {
namespace {

std::string terminal_table(Sheet sheet) {
  sheet.rows.insert(sheet.rows.begin(), sheet.header);
  std::vector<size_t> widths(sheet.header.size());
  for (Sheet::Row& row : sheet.rows) {
    for (size_t column = 0; column < row.size(); ++column) {
      row[column].text = printable(row[column].text);
      widths[column] = std::max(widths[column], display_width(row[column].text));
    }
  }
  std::string text = printable(sheet.title) + '\n';
  for (const Sheet::Row& row : sheet.rows) {
    for (size_t column = 0; column < row.size(); ++column) {
      const std::string padding(widths[column] - display_width(row[column].text), ' ');
      text += "  " + (column == 0 ? row[column].text + padding : padding + row[column].text);
    }
    text += '\n';
  }
  return text;
}

std::string latex_row(const Sheet::Row& row) {
  std::string text;
  for (const Sheet::Cell& cell : row) {
    text += &cell == &row.front() ? "    " : " & ";
    text += cell.best ? "\\textbf{" + escape_latex(cell.text) + '}' : escape_latex(cell.text);
  }
  return text + " \\\\\n";
}

std::string latex_table(const Sheet& sheet) {
  constexpr std::string_view kRule = "    \\hline\n";
  std::string text =
      fmt::format("\\begin{{table}}\n  \\centering\n  \\begin{{tabular}}{{l{}}}\n{}{}{}",
                  std::string(sheet.header.size() - 1, 'r'), kRule, latex_row(sheet.header), kRule);
  for (const Sheet::Row& row : sheet.rows) {
    if (sheet.ends_with_total && &row == &sheet.rows.back()) text += kRule;
    text += latex_row(row);
  }
  return text + fmt::format("{}  \\end{{tabular}}\n  \\caption{{{}}}\n\\end{{table}}\n", kRule,
                            escape_latex(sheet.title));
}

}  // namespace

std::string format_terminal(const Summary& summary) {
  std::string text;
  for (const Sheet& sheet : all_sheets(summary)) text += terminal_table(sheet) + '\n';
  if (summary.notes.empty()) text.pop_back();
  for (const std::string& note : summary.notes) text += "Note: " + printable(note) + '\n';
  return text;
}

std::string format_csv(const Summary& summary) {
  std::string text = "domain,configuration,tasks,coverage,quality,agile\n";
  for (const DomainScores& line : summary.domains) {
    for (size_t column = 0; column < line.scores.size(); ++column) {
      const Score& score = line.scores[column];
      text += fmt::format("{},{},{},{},{:.4f},{:.4f}\n", escape_csv(line.name),
                          escape_csv(summary.configurations[column]), line.tasks, score.coverage,
                          score.quality, score.agile);
    }
  }
  return text;
}

std::string format_latex(const Summary& summary) {
  std::string text;
  for (const std::string& note : summary.notes) text += "% " + escape_latex(note) + '\n';
  for (const Sheet& sheet : score_sheets(summary)) text += latex_table(sheet);
  return text;
}

}  // namespace gander::benchmarks
