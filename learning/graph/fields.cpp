#include "learning/graph/fields.hpp"

#include <algorithm>

namespace gander::learning {
namespace {

bool is_punctuation(char symbol) {
  return symbol == ',' || symbol == ';';
}

struct Layout {
  std::string_view content;  // Without a comment at the end.
  char separator = ' ';
};

Layout layout_of(std::string_view line) {
  Layout layout{line};
  bool quoted = false;
  bool after_tab = false;
  char last = '\0';  // The last symbol that was not a blank.
  for (size_t at = 0; at < line.size(); ++at) {
    const char symbol = line[at];
    const bool after_blank = at > 0 && is_blank(line[at - 1]);
    if (!quoted) {
      after_tab = after_tab || symbol == '\t';
      if (is_blank(symbol)) continue;
      if (symbol == '#' && after_blank) return {line.substr(0, at), layout.separator};
      // NetworkX ends its lines like ` {'weight': 1, 'colour': 2}`.
      if (symbol == '{' && after_blank && line.ends_with('}')) break;
      // A tab beside a comma only pads it.
      if (after_tab && !is_punctuation(last) && !is_punctuation(symbol)) layout.separator = '\t';
      if (is_punctuation(symbol) && layout.separator == ' ') layout.separator = symbol;
      after_tab = false;
    }
    // Within a bare name, a quote is just a letter.
    if (symbol == '"') quoted = !quoted && (at == 0 || after_blank || is_punctuation(last) || last == '"');
    last = symbol;
  }
  return layout;
}

}  // namespace

bool starts_comment(std::string_view text) {
  return text.starts_with('#') || text.starts_with('%') || text.starts_with("//");
}

std::span<const std::string_view> FieldSplitter::split(const LineScanner& line) {
  fields_.clear();
  if (starts_comment(line.rest())) return fields_;
  const Layout layout = layout_of(line.rest());
  const bool follows_heading =
      kept_separator_ != ' ' && layout.content.find(kept_separator_) != std::string_view::npos;
  separator_ = follows_heading ? kept_separator_ : layout.separator;
  const auto separates = [&](char symbol) {
    return separator_ == ' ' ? is_blank(symbol) : symbol == separator_;
  };
  for (std::string_view text = layout.content; !text.empty(); text = trimmed(text)) {
    const bool quoted = text.starts_with('"');
    if (quoted) fields_.push_back(take_quoted(text, line));
    const bool attributes = fields_.size() >= 2 && text.starts_with('{');
    const size_t length = attributes ? text.size() : std::ranges::find_if(text, separates) - text.begin();
    const std::string_view bare = trimmed(text.substr(0, length));
    if (quoted && !bare.empty()) line.fail("expected a separator after the quotes, found " + excerpt(bare));
    if (!quoted) fields_.push_back(bare);
    text.remove_prefix(std::min(length + 1, text.size()));
  }
  while (!fields_.empty() && fields_.back().empty()) fields_.pop_back();
  return fields_;
}

std::string_view FieldSplitter::take_quoted(std::string_view& text, const LineScanner& line) {
  size_t end = text.find('"', 1);
  while (end != text.npos && text.substr(end).starts_with("\"\"")) end = text.find('"', end + 2);
  if (end == text.npos) line.fail("a quote is opened and not closed");
  const std::string_view inside = text.substr(1, end - 1);
  text.remove_prefix(end + 1);
  if (inside.find('"') == inside.npos) return inside;
  std::string& plain = unescaped_.emplace_back();
  for (size_t at = 0; at < inside.size(); at += inside[at] == '"' ? 2 : 1) plain += inside[at];
  return plain;
}

std::string as_field(std::string_view name) {
  const auto is_special = [](char symbol) {
    return is_blank(symbol) || is_punctuation(symbol) || symbol == '"' || symbol == '{';
  };
  if (!starts_comment(name) && std::ranges::none_of(name, is_special)) return std::string(name);
  std::string quoted = "\"";
  for (const char symbol : name) quoted.append(symbol == '"' ? 2 : 1, symbol);
  return quoted + '"';
}

}  // namespace gander::learning
