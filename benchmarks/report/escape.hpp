#pragma once

#include <string>
#include <string_view>

// Each of these keeps a user's name as plain text in one format.
namespace gander::benchmarks {

// Spells out control characters, those that reverse the direction of text, and bytes that are not UTF-8.
// The other functions start with this step.
std::string printable(std::string_view text);

// For text and quoted attributes, in HTML and in SVG.
std::string escape_markup(std::string_view text);

std::string escape_latex(std::string_view text);

// A whole field. One that a spreadsheet would run as a formula starts with an apostrophe.
std::string escape_csv(std::string_view text);

// The columns that printable text takes in a terminal.
size_t display_width(std::string_view text);

}  // namespace gander::benchmarks
