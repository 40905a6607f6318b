#pragma once

#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "learning/graph/line_scanner.hpp"

namespace gander::learning {

// Whether the text starts with `#`, `%` or `//`.
bool starts_comment(std::string_view text);

// Splits the lines of a table of names. A line is split at its tabs if it has any, or else at its commas or
// semicolons, or else at its spaces. A field in double quotes may hold all of these, and `""` for a quote.
// A comment takes a whole line, or starts at a `#` that follows a blank.
class FieldSplitter {
 public:
  // The fields of the scanner's line, without the empty ones at its end. The list holds until the next call,
  // and each field for as long as both the scanner's text and this splitter.
  std::span<const std::string_view> split(const LineScanner& line);
  // Call it after a heading. Later lines that have its separator are split at that, whatever else they hold.
  void keep_separator() { kept_separator_ = separator_; }

 private:
  std::string_view take_quoted(std::string_view& text, const LineScanner& line);

  char separator_ = ' ';
  char kept_separator_ = ' ';
  std::vector<std::string_view> fields_;
  std::deque<std::string> unescaped_;
};

// A name written so that the splitter reads it back as one field.
std::string as_field(std::string_view name);

}  // namespace gander::learning
