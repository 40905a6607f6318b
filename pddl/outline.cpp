#include "pddl/outline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "pddl/names.hpp"

namespace gander::pddl {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 7> kUnsupportedSections{{
    {":durative-action", "durative actions (temporal PDDL)"},
    {":process", "processes (PDDL+)"},
    {":event", "events (PDDL+)"},
    {":constraints", "state trajectory constraints"},
    {":axiom", "PDDL 1.2 axioms, which :derived replaces,"},
    {":task", "hierarchical tasks (HDDL)"},
    {":method", "hierarchical tasks (HDDL)"},
}};

// Requirements are only promises. What a file really uses decides whether it is supported.
void check_requirements(Scanner& scanner) {
  while (!scanner.at_close()) {
    if (!scanner.peek().starts_with(':')) scanner.fail_expecting("a requirement such as :strips");
    scanner.take();
  }
}

}  // namespace

Outline::Outline(Scanner& scanner, std::string_view kind, std::initializer_list<std::string_view> keywords)
    : scanner_(scanner) {
  const Token start = scanner.peek();
  read_header(kind);
  while (!scanner.at_close()) {
    if (scanner.at_end()) scanner.fail(start, "this '(' is never closed: a ')' is missing");
    const Token list = scanner.open("'(' to start a section (is there a ')' too many before it?)");
    const Token keyword = scanner.word("the keyword of a section");
    for (const auto& [section, features] : kUnsupportedSections) {
      if (keyword == section) scanner.refuse(keyword, features);
    }
    if (!keyword.starts_with(':')) {
      scanner.fail(keyword,
                   fmt::format("expected a section, but found {}: a ':' is missing here, or there is "
                               "a ')' too many before it",
                               quote(keyword)));
    }
    if (std::ranges::find(keywords, keyword) == keywords.end()) {
      scanner.fail(keyword, describe_unknown(fmt::format("{} section", kind), keyword, keywords));
    }
    sections_.push_back(keyword);
    scanner.return_to(list);
    scanner.skip(1);
  }
  const Token last = scanner.take();
  if (!scanner.at_end()) {
    scanner.fail(last, fmt::format("this ')' ends the {}, but {} follows: is there a ')' too many?", kind,
                                   quote(scanner.peek())));
  }
  read_each(":requirements", [&] { check_requirements(scanner); });
}

void Outline::read_header(std::string_view kind) {
  const std::string header = fmt::format("(define ({} NAME) ...)", kind);
  scanner_.open(header);
  if (!scanner_.accept("define")) scanner_.fail_expecting(header);
  scanner_.open(header);
  if (!scanner_.accept(kind)) {
    const Token found = scanner_.peek();
    if (found != "domain" && found != "problem") scanner_.fail_expecting(header);
    scanner_.fail(found, fmt::format("expected a {}, but this file defines a {}; are the files swapped? "
                                     "The domain comes first",
                                     kind, found));
  }
  name_ = scanner_.word("a name");
  scanner_.close();
}

bool Outline::has(std::string_view keyword) const {
  return std::ranges::find(sections_, keyword) != sections_.end();
}

void Outline::require(std::string_view keyword) const {
  if (!has(keyword)) scanner_.fail(name_, fmt::format("{} has no {} section", quote(name_), keyword));
}

void Outline::forbid_repeats(std::string_view keyword) const {
  bool seen = false;
  for (const Token section : sections_) {
    if (section == keyword && std::exchange(seen, true)) {
      scanner_.fail(section, fmt::format("there is more than one {} section", keyword));
    }
  }
}

}  // namespace gander::pddl
