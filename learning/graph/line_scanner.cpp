#include "learning/graph/line_scanner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <utility>

namespace gander::learning {
namespace {

std::string_view first_word(std::string_view text) {
  return {text.begin(), std::ranges::find_if(text, is_blank)};
}

bool may_follow_number(char symbol) {
  return is_blank(symbol) || std::string_view(":;,()[]{}").find(symbol) != std::string_view::npos;
}

}  // namespace

LineScanner::LineScanner(std::string_view text, std::string source)
    : unread_(text), source_(std::move(source)), line_end_(text.find('\n') == text.npos ? '\r' : '\n') {
  if (const size_t zero = text.find('\0'); zero != text.npos) {
    line_number_ = 1 + std::ranges::count(text.substr(0, zero), line_end_);
    fail("this is not plain text; if it is compressed, unpack it, and if it is UTF-16, save it as UTF-8");
  }
  // DOS marked the end of a file like this, and old benchmarks still do.
  if (unread_.ends_with('\x1A')) unread_.remove_suffix(1);
}

bool LineScanner::next_line() {
  rest_ = {};
  while (rest_.empty() && !unread_.empty()) {
    const std::string_view line = unread_.substr(0, unread_.find(line_end_));
    unread_.remove_prefix(std::min(line.size() + 1, unread_.size()));
    rest_ = trimmed(line);
    ++line_number_;
  }
  return !rest_.empty();
}

void LineScanner::advance(size_t bytes) {
  while (bytes < rest_.size() && is_blank(rest_[bytes])) ++bytes;
  rest_.remove_prefix(bytes);
}

bool LineScanner::accept(char symbol) {
  if (!rest_.starts_with(symbol)) return false;
  advance(1);
  return true;
}

bool LineScanner::accept_word(std::string_view lower_case_word) {
  if (!equals_in_any_case(first_word(rest_), lower_case_word)) return false;
  advance(lower_case_word.size());
  return true;
}

std::string_view LineScanner::word() {
  const std::string_view word = first_word(rest_);
  advance(word.size());
  return word;
}

int64_t LineScanner::integer(std::string_view what, int64_t lowest, int64_t highest) {
  const bool has_plus = rest_.starts_with('+') && !rest_.starts_with("+-");
  const char* const end = rest_.data() + rest_.size();
  int64_t value = 0;
  const auto [after, error] = std::from_chars(rest_.data() + (has_plus ? 1 : 0), end, value);
  if (error == std::errc::invalid_argument || (after != end && !may_follow_number(*after))) {
    fail_expecting(fmt::format("{} (a whole number)", what));
  }
  if (error != std::errc() || value < lowest || value > highest) {
    fail_expecting(fmt::format("{} from {} to {}", what, lowest, highest));
  }
  advance(after - rest_.data());
  return value;
}

void LineScanner::expect(char symbol) {
  if (!accept(symbol)) fail_expecting(fmt::format("'{}'", symbol));
}

void LineScanner::expect_line_end() const {
  if (!at_line_end()) fail_expecting("the end of the line");
}

void LineScanner::fail(std::string_view message, ExitCode code) const {
  throw Error(code, fmt::format("{}:{}: {}", source_, std::max<size_t>(line_number_, 1), message));
}

void LineScanner::fail_expecting(std::string_view what) const {
  fail(fmt::format("expected {}, found {}", what,
                   at_line_end() ? "the end of the line" : excerpt(first_word(rest_))));
}

bool equals_in_any_case(std::string_view text, std::string_view lower_case) {
  return std::ranges::equal(text, lower_case, [](char given, char wanted) {
    return (given >= 'A' && given <= 'Z' ? given - 'A' + 'a' : given) == wanted;
  });
}

std::string excerpt(std::string_view text) {
  constexpr size_t kLongest = 40;
  std::string shown(text.substr(0, kLongest));
  std::ranges::replace_if(shown, [](unsigned char symbol) { return std::iscntrl(symbol) != 0; }, '?');
  return fmt::format("'{}{}'", shown, text.size() > kLongest ? "..." : "");
}

}  // namespace gander::learning
