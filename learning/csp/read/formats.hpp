#pragma once

#include <string>
#include <string_view>

#include "learning/csp/read/instance.hpp"
#include "learning/graph/line_scanner.hpp"

// One reader for each format. `parse_instance` chooses among them.
namespace gander::csp {

// Moves to the next line that is not a comment. False at the end of the text.
bool next_content(learning::LineScanner& line);

// CNF, and WCNF with a header or without. `is_soft` gives the clauses of a CNF file the weight 1.
Instance parse_clauses(learning::LineScanner line, Format format, bool is_soft);
Instance parse_rb(learning::LineScanner line);
Instance parse_xcsp(std::string_view text, const std::string& source);

}  // namespace gander::csp
