#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

#include "base/error.hpp"

namespace gander::learning {

// Reads a line-based text format piece by piece. It skips blank lines and the blanks round each piece, takes
// any kind of line end, and names the file and the line in its errors. A copy reads ahead on its own.
class LineScanner {
 public:
  // `source` names the text in messages. The text must outlive the scanner. One that is not 8-bit is refused.
  LineScanner(std::string_view text, std::string source);

  // Moves to the next line that is not blank. False at the end of the text.
  bool next_line();
  size_t line_number() const { return line_number_; }

  // These look at what is left of the current line.
  std::string_view rest() const { return rest_; }
  bool at_line_end() const { return rest_.empty(); }
  char peek() const { return rest_.empty() ? '\0' : rest_.front(); }

  // Each takes its argument off the line if it comes next. Words match in any letter case.
  bool accept(char symbol);
  bool accept_word(std::string_view lower_case_word);

  // The text up to the next blank. Empty at the end of the line.
  std::string_view word();

  // A whole number, which ends at a blank or at punctuation such as `:` or `)`. `what` is its name in
  // messages, like "a vertex".
  int64_t integer(std::string_view what, int64_t lowest = std::numeric_limits<int64_t>::min(),
                  int64_t highest = std::numeric_limits<int64_t>::max());

  void expect(char symbol);
  void expect_line_end() const;

  [[noreturn]] void fail(std::string_view message, ExitCode code = ExitCode::bad_input) const;
  // Says that `what` should have come next, and what came instead.
  [[noreturn]] void fail_expecting(std::string_view what) const;

 private:
  void advance(size_t bytes);

  std::string_view unread_;
  std::string_view rest_;
  std::string source_;
  size_t line_number_ = 0;
  char line_end_;
};

constexpr bool is_blank(char symbol) {
  return symbol == ' ' || (symbol >= '\t' && symbol <= '\r');
}

constexpr std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

bool equals_in_any_case(std::string_view text, std::string_view lower_case);

// A piece of a file in quotes, made short and printable for a message.
std::string excerpt(std::string_view text);

}  // namespace gander::learning
