#pragma once

#include <initializer_list>
#include <string_view>
#include <vector>

#include "pddl/scanner.hpp"

namespace gander::pddl {

// The name of a `(define ...)` and the places of its sections, so that they can be read in any order.
// Making it checks the parentheses and the nesting of the whole file.
class Outline {
 public:
  // `kind` is "domain" or "problem".
  Outline(Scanner& scanner, std::string_view kind, std::initializer_list<std::string_view> keywords);

  Token name() const { return name_; }

  // Calls `read` for each such section, with the scanner after the keyword. It must stop at the last ')'.
  template <class Read>
  void read_each(std::string_view keyword, const Read& read) const {
    for (const Token section : sections_) {
      if (section != keyword) continue;
      scanner_.return_to(section);
      scanner_.take();
      read();
      scanner_.close();
    }
  }

  bool has(std::string_view keyword) const;
  void require(std::string_view keyword) const;
  void forbid_repeats(std::string_view keyword) const;

 private:
  void read_header(std::string_view kind);

  Scanner& scanner_;
  Token name_;
  std::vector<Token> sections_;
};

}  // namespace gander::pddl
