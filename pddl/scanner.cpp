#include "pddl/scanner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "base/error.hpp"

namespace gander::pddl {
namespace {

enum class Letter : uint8_t { name, question_mark, space, parenthesis, comment, control };

constexpr std::array<Letter, 256> kLetters = [] {
  std::array<Letter, 256> letters{};
  std::fill_n(letters.begin(), ' ', Letter::control);
  letters[0x7F] = Letter::control;
  // The last of these ends files from DOS.
  for (const char space : std::string_view(" \t\n\v\f\r\x1A")) letters[space] = Letter::space;
  letters['?'] = Letter::question_mark;
  letters['('] = letters[')'] = Letter::parenthesis;
  letters[';'] = Letter::comment;
  return letters;
}();

Letter kind_of(char letter) {
  return kLetters[static_cast<unsigned char>(letter)];
}

bool continues_character(char byte) {
  return (byte & 0xC0) == 0x80;
}

size_t count_characters(std::string_view text) {
  return text.size() - std::ranges::count_if(text, continues_character);
}

// The start of `text`: at most `size` bytes, and whole characters.
std::string_view first_bytes(std::string_view text, size_t size) {
  while (size > 0 && size < text.size() && continues_character(text[size])) --size;
  return text.substr(0, size);
}

size_t line_number(std::string_view before) {
  size_t line = 1;
  for (size_t at = 0; at < before.size(); ++at) {
    line += before[at] == '\r' || (before[at] == '\n' && (at == 0 || before[at - 1] != '\r')) ? 1 : 0;
  }
  return line;
}

// The part of a line around `column`, above a marker. Generated files may be one line of many megabytes.
std::string excerpt(std::string_view line, size_t column, size_t width) {
  constexpr size_t kMargin = 60;
  const size_t start = first_bytes(line, column - std::min(column, kMargin)).size();
  std::string before = (start > 0 ? "..." : "") + std::string(line.substr(start, column - start));
  const std::string_view rest = first_bytes(line.substr(column), kMargin);
  const std::string marker = std::string(count_characters(before), ' ') +
                             std::string(std::max<size_t>(1, count_characters(rest.substr(0, width))), '^');
  std::string shown =
      std::move(before) + std::string(rest) + (column + rest.size() < line.size() ? "..." : "");
  std::ranges::replace_if(
      shown, [](char byte) { return kind_of(byte) == Letter::control || kind_of(byte) == Letter::space; },
      ' ');
  return fmt::format("  {}\n  {}", shown, marker);
}

}  // namespace

Scanner::Scanner(std::string_view text, std::string_view source)
    : original_(text), source_(source), text_(text) {
  for (char& letter : text_)
    letter = static_cast<char>(letter >= 'A' && letter <= 'Z' ? letter + 32 : letter);
  // Text that is copied from a web page or a paper often has no-break spaces.
  for (size_t at = 0; (at = text_.find("\xC2\xA0", at)) != std::string::npos;) text_.replace(at, 2, "  ");
  scan(text_.data());
}

// The null that ends the string stops each of these loops.
void Scanner::scan(const char* from) {
  while (true) {
    while (kind_of(*from) == Letter::space) ++from;
    if (*from != ';') break;
    from += std::strcspn(from, "\r\n");
  }
  const char* to = from + 1;
  if (kind_of(*from) <= Letter::question_mark) {
    while (kind_of(*to) == Letter::name) ++to;
  } else if (from == end()) {
    to = from;
  } else if (kind_of(*from) == Letter::control) {
    fail({from, 1}, "unexpected control character; the file must be plain text in ASCII or UTF-8");
  }
  token_ = Token(from, to);
}

void Scanner::skip(size_t depth) {
  const Token first = token_;
  const size_t outside = depth;
  do {
    if (at_end()) fail(first, "this '(' is never closed");
    if (at_open() && ++depth > kMaxNesting) {
      fail(token_, fmt::format("the nesting is deeper than the limit of {} levels", kMaxNesting));
    }
    if (at_close() && depth-- == outside) fail_expecting("a name or '('");
    const bool opened_inside = at_open() && depth > outside + 1;
    take();
    // Only sections start so, and they do not nest. This finds the fault far closer than the end of the file.
    if (opened_inside && token_.starts_with(':')) {
      fail(token_, "a ')' is missing in the section before " + quote(token_));
    }
  } while (depth > outside);
}

std::string Scanner::locate(Token at, std::string_view message) const {
  const size_t offset = at.data() - text_.data();
  const std::string_view before = original_.substr(0, offset);
  const size_t line_start = before.find_last_of("\r\n") + 1;
  const std::string_view line =
      original_.substr(line_start, original_.find_first_of("\r\n", offset) - line_start);
  return fmt::format("{}:{}:{}: {}\n{}", source_, line_number(before),
                     count_characters(before.substr(line_start)) + 1, message,
                     excerpt(line, offset - line_start, at.size()));
}

void Scanner::fail(Token at, std::string_view message) const {
  throw Error(ExitCode::bad_input, locate(at, message));
}

void Scanner::fail_expecting(std::string_view what) const {
  fail(token_,
       fmt::format("expected {}, but found {}", what, at_end() ? "the end of the file" : quote(token_)));
}

void Scanner::refuse(Token at, std::string_view features) const {
  throw Error(ExitCode::unsupported, locate(at, fmt::format("{} are not supported", features)));
}

std::optional<double> to_number(Token token) {
  double value = 0;
  const auto [stop, error] = std::from_chars(token.data(), token.data() + token.size(), value);
  const bool is_whole_token = error == std::errc() && stop == token.data() + token.size();
  return is_whole_token && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::string quote(std::string_view name) {
  const std::string_view shown = first_bytes(name, 100);
  return fmt::format("'{}{}'", shown, shown.size() < name.size() ? "..." : "");
}

}  // namespace gander::pddl
