#include "benchmarks/report/escape.hpp"

#include <fmt/core.h>
#include <boost/locale/utf.hpp>

#include <clocale>
#include <cwchar>
#include <initializer_list>
#include <utility>

namespace gander::benchmarks {
namespace {

namespace utf = boost::locale::utf;

// Takes one character off the text, or one byte if that starts none. Those give `utf::illegal`.
utf::code_point take_character(std::string_view& text) {
  const char* next = text.data();
  const utf::code_point character = utf::utf_traits<char>::decode(next, text.data() + text.size());
  const bool valid = character != utf::illegal && character != utf::incomplete;
  text.remove_prefix(valid ? next - text.data() : 1);
  return valid ? character : utf::illegal;
}

bool is_control(utf::code_point character) {
  return character < 0x20 || (character >= 0x7F && character <= 0x9F) ||
         (character >= 0x2028 && character <= 0x202E) || (character >= 0x2066 && character <= 0x2069) ||
         character == 0xFFFE || character == 0xFFFF;
}

std::string replace(std::string_view text, std::initializer_list<std::pair<char, std::string_view>> table) {
  std::string replaced;
  for (const char& letter : printable(text)) {
    std::string_view replacement(&letter, 1);
    for (const auto& [special, spelling] : table) {
      if (letter == special) replacement = spelling;
    }
    replaced += replacement;
  }
  return replaced;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::string_view rest = text;
    const utf::code_point character = take_character(text);
    if (character == utf::illegal) {
      shown += fmt::format("\\x{:02X}", static_cast<unsigned char>(rest.front()));
    } else if (is_control(character)) {
      shown += fmt::format("\\u{:04X}", character);
    } else {
      shown += rest.substr(0, rest.size() - text.size());
    }
  }
  return shown;
}

std::string escape_markup(std::string_view text) {
  return replace(text, {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}, {'\'', "&#39;"}});
}

std::string escape_latex(std::string_view text) {
  // The line break before a row would take a leading bracket or star as its own argument.
  return replace(text, {{'\\', "\\textbackslash{}"},
                        {'~', "\\textasciitilde{}"},
                        {'^', "\\textasciicircum{}"},
                        {'<', "\\textless{}"},
                        {'>', "\\textgreater{}"},
                        {'|', "\\textbar{}"},
                        {'&', "\\&"},
                        {'%', "\\%"},
                        {'$', "\\$"},
                        {'#', "\\#"},
                        {'_', "\\_"},
                        {'{', "\\{"},
                        {'}', "\\}"},
                        {'[', "{[}"},
                        {'*', "{*}"}});
}

std::string escape_csv(std::string_view text) {
  std::string field = replace(text, {{'"', "\"\""}});
  const size_t first = field.find_first_not_of(' ');
  if (first != std::string::npos && field.find_first_of("=+-@") == first) field.insert(field.begin(), '\'');
  return field.find_first_of("\",; ") == std::string::npos ? field : '"' + field + '"';
}

size_t display_width(std::string_view text) {
  static const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t before = uselocale(unicode);
  size_t width = 0;
  while (!text.empty()) {
    const int columns = wcwidth(static_cast<wchar_t>(take_character(text)));
    width += columns < 0 ? 1 : columns;
  }
  uselocale(before);
  return width;
}

}  // namespace gander::benchmarks
