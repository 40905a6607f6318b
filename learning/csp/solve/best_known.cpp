#include "learning/csp/solve/best_known.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "learning/graph/fields.hpp"

namespace gander::csp {

using learning::equals_in_any_case;
using learning::excerpt;

BestKnown::BestKnown(std::string_view text, const std::string& source, std::string_view column) {
  learning::LineScanner line(text, source);
  learning::FieldSplitter splitter;
  std::span<const std::string_view> fields;
  const auto next_row = [&] {
    for (fields = {}; fields.empty() && line.next_line();) fields = splitter.split(line);
    return !fields.empty();
  };
  const auto column_where = [&](const auto& fits) -> size_t {
    return std::find_if(fields.begin() + 1, fields.end(), fits) - fields.begin();
  };
  if (!next_row()) line.fail("the table of best known values is empty");
  splitter.keep_separator();
  const size_t columns = fields.size();
  const size_t groups = column_where([](auto heading) { return equals_in_any_case(heading, "group"); });
  const size_t values = column_where([&](std::string_view heading) {
    return column.empty() ? equals_in_any_case(heading.substr(0, 4), "best") : heading == column;
  });
  if (values == columns) {
    line.fail(column.empty() ? "no heading starts with 'best'; name the column of values with --column"
                             : fmt::format("no column is headed {}", excerpt(column)));
  }
  while (next_row()) {
    if (fields.size() > columns) line.fail("this row has more fields than the heading");
    Entry entry;
    if (groups < fields.size()) entry.group = fields[groups];
    if (values < fields.size() && !fields[values].empty()) {
      std::string_view number = fields[values];
      if (number.ends_with(".0")) number.remove_suffix(2);  // As pandas writes a column with gaps.
      const auto [end, error] = std::from_chars(number.begin(), number.end(), entry.value.emplace());
      if (error != std::errc() || end != number.end()) {
        line.fail(fmt::format("expected a whole number or an empty field, found {}", excerpt(number)));
      }
    }
    if (!entries_.emplace(fields[0], entry).second)
      line.fail(fmt::format("{} has two rows", excerpt(fields[0])));
  }
}

BestKnown::Entry BestKnown::find(const std::filesystem::path& file) const {
  for (const auto& name : {file.filename(), file.stem()}) {
    if (const auto entry = entries_.find(name.string()); entry != entries_.end()) return entry->second;
  }
  return {};
}

}  // namespace gander::csp
