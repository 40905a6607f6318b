#include "learning/csp/read/xcsp_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <utility>

#include "learning/graph/line_scanner.hpp"

namespace gander::csp {
namespace {

constexpr size_t kMaxExpansion = 50'000'000;
// Text counts too, as a group reads its template again for each row.
constexpr size_t kBytesPerTerm = 64;

}  // namespace

XmlFile::XmlFile(std::string_view text, std::string source) : text_(text), source_(std::move(source)) {
  const auto result =
      document_.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!result) {
    fail_at(result.offset, 0, fmt::format("this is not well-formed XML: {}", result.description()),
            ExitCode::bad_input);
  }
  if (const pugi::xml_node extra = root().next_sibling()) fail(extra, "the file has a second root element");
}

std::vector<pugi::xml_node> XmlFile::children(pugi::xml_node node) const {
  std::vector<pugi::xml_node> elements;
  for (const pugi::xml_node child : node) {
    if (child.type() != pugi::node_element) {
      fail(child, fmt::format("expected an element inside <{}>, found {}", node.name(),
                              learning::excerpt(learning::trimmed(child.value()))));
    }
    elements.push_back(child);
  }
  return elements;
}

void XmlFile::allow_attributes(pugi::xml_node node, std::initializer_list<std::string_view> names) const {
  for (const pugi::xml_attribute attribute : node.attributes()) {
    const std::string_view name = attribute.name();
    if (name == "id" || name == "class" || name == "note" || std::ranges::count(names, name) > 0) continue;
    refuse(node, fmt::format("the attribute {} of <{}>", learning::excerpt(name), node.name()));
  }
}

void XmlFile::count(size_t terms, pugi::xml_node place) {
  if (terms > kMaxExpansion - expanded_) {
    refuse(place, fmt::format("a file that expands to more than {} terms", kMaxExpansion));
  }
  expanded_ += terms;
}

void XmlFile::fail(pugi::xml_node node, std::string_view message, ExitCode code, size_t lines_further) const {
  fail_at(node.offset_debug(), lines_further, message, code);
}

void XmlFile::refuse(pugi::xml_node node, std::string_view what) const {
  fail(node, fmt::format("{} is not supported", what), ExitCode::unsupported);
}

void XmlFile::fail_at(ptrdiff_t offset, size_t lines_further, std::string_view message, ExitCode code) const {
  const size_t line = 1 + std::ranges::count(text_.substr(0, std::max<ptrdiff_t>(offset, 0)), '\n');
  throw Error(code, fmt::format("{}:{}: {}", source_, line + lines_further, message));
}

bool is_named(pugi::xml_node node, std::string_view name) {
  return name == node.name();
}

bool has_child_elements(pugi::xml_node node) {
  return !node.find_child([](pugi::xml_node child) { return child.type() == pugi::node_element; }).empty();
}

XmlText::XmlText(XmlFile& file, pugi::xml_node element)
    : file_(file), place_(element.first_child().empty() ? element : element.first_child()) {
  // A comment splits the text in two.
  for (const pugi::xml_node part : element) {
    if (part.type() == pugi::node_element) {
      file.refuse(part, fmt::format("<{}> inside <{}>", part.name(), element.name()));
    }
    text_.append(part.value()).push_back(' ');
  }
  count(text_.size() / kBytesPerTerm);
}

XmlText::XmlText(XmlFile& file, pugi::xml_node element, const char* attribute)
    : file_(file), place_(element), text_(element.attribute(attribute).value()) {
  if (at_end()) fail(fmt::format("<{}> needs the attribute '{}'", element.name(), attribute));
}

char XmlText::peek() {
  while (learning::is_blank(text_[position_])) ++position_;
  return text_[position_];
}

bool XmlText::at_integer() {
  const char next = peek();
  return next == '-' || next == '+' || (next >= '0' && next <= '9');
}

bool XmlText::accept(std::string_view symbols) {
  peek();
  return accept_attached(symbols);
}

bool XmlText::accept_attached(std::string_view symbols) {
  if (!rest().starts_with(symbols)) return false;
  position_ += symbols.size();
  return true;
}

void XmlText::expect(std::string_view symbols) {
  if (!accept(symbols)) fail_expecting(fmt::format("'{}'", symbols));
}

void XmlText::expect_end() {
  if (!at_end()) fail_expecting("nothing more");
}

int64_t XmlText::integer() {
  constexpr int64_t kLargest = int64_t{1} << 61;
  if (accept("-infinity") || accept("+infinity")) refuse("infinity");
  accept("+");
  int64_t value = 0;
  const auto [end, error] = std::from_chars(rest().data(), rest().data() + rest().size(), value);
  if (error == std::errc::invalid_argument || *end == '-' || *end == '+' ||
      (end[0] == '.' && end[1] != '.')) {
    fail_expecting("a whole number");
  }
  if (error != std::errc() || value < -kLargest || value > kLargest) refuse("a number beyond 2^61");
  position_ = end - text_.data();
  return value;
}

Range XmlText::range() {
  const int64_t low = integer();
  const int64_t high = accept("..") ? integer() : low;
  if (high < low) fail(fmt::format("the range {}..{} is empty", low, high));
  return {low, high};
}

std::string_view XmlText::name() {
  peek();
  const size_t start = position_;
  while (std::isalnum(static_cast<unsigned char>(text_[position_])) != 0 || text_[position_] == '_')
    ++position_;
  if (position_ == start) fail_expecting("a name");
  return std::string_view(text_).substr(start, position_ - start);
}

void XmlText::fail(std::string_view message, ExitCode code) const {
  file_.fail(place_, message, code, std::ranges::count(text_.substr(0, position_), '\n'));
}

void XmlText::fail_expecting(std::string_view what) const {
  const std::string_view left = rest();
  const std::string_view found(left.begin(), std::ranges::find_if(left, learning::is_blank));
  fail(fmt::format("expected {}, found {}", what, found.empty() ? "nothing" : learning::excerpt(found)));
}

void XmlText::refuse(std::string_view what) const {
  fail(fmt::format("{} is not supported", what), ExitCode::unsupported);
}

}  // namespace gander::csp
