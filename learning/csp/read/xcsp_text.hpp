#pragma once

#include <pugixml.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"

namespace gander::csp {

// A parsed XML file that can name the line of each of its parts.
class XmlFile {
 public:
  XmlFile(std::string_view text, std::string source);

  pugi::xml_node root() const { return document_.document_element(); }

  // The child elements. Loose text between them is an error.
  std::vector<pugi::xml_node> children(pugi::xml_node node) const;
  // Refuses any attribute but these and the ones that carry no meaning.
  void allow_attributes(pugi::xml_node node, std::initializer_list<std::string_view> names = {}) const;
  // A few bytes can stand for millions of terms. Whatever writes them out counts them here first, against
  // one limit for the file.
  void count(size_t terms, pugi::xml_node place);

  [[noreturn]] void fail(pugi::xml_node node, std::string_view message, ExitCode code = ExitCode::bad_input,
                         size_t lines_further = 0) const;
  [[noreturn]] void refuse(pugi::xml_node node, std::string_view what) const;

 private:
  [[noreturn]] void fail_at(ptrdiff_t offset, size_t lines_further, std::string_view message,
                            ExitCode code) const;

  std::string_view text_;
  std::string source_;
  pugi::xml_document document_;
  size_t expanded_ = 0;
};

bool is_named(pugi::xml_node node, std::string_view name);
bool has_child_elements(pugi::xml_node node);

struct Range {
  int64_t low;
  int64_t high;
};

// Reads the text of an element, or of one of its attributes, piece by piece. It skips the blanks between
// them.
class XmlText {
 public:
  XmlText(XmlFile& file, pugi::xml_node element);
  XmlText(XmlFile& file, pugi::xml_node element, const char* attribute);

  char peek();
  bool at_end() { return peek() == '\0'; }
  bool at_integer();
  bool accept(std::string_view symbols);
  // The same with no blank before it.
  bool accept_attached(std::string_view symbols);
  void expect(std::string_view symbols);
  void expect_end();

  int64_t integer();
  // `LOW..HIGH`, or one number.
  Range range();
  // Letters, digits and underscores.
  std::string_view name();

  void count(size_t terms) const { file_.count(terms, place_); }

  [[noreturn]] void fail(std::string_view message, ExitCode code = ExitCode::bad_input) const;
  [[noreturn]] void fail_expecting(std::string_view what) const;
  [[noreturn]] void refuse(std::string_view what) const;

 private:
  std::string_view rest() const { return std::string_view(text_).substr(position_); }

  XmlFile& file_;
  pugi::xml_node place_;
  std::string text_;
  size_t position_ = 0;
};

}  // namespace gander::csp
