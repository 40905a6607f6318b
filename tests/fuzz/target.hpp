#pragma once

#include <string>
#include <string_view>

// What the libFuzzer targets share. tests/fuzz/run starts them.
namespace gander::fuzz {

// Each target defines this. It may throw the `Error` of a faulty file, and any other exception is a finding.
void try_input(std::string_view input);

void require(bool condition);

// Takes the text up to the next `%%` off the input.
std::string_view take_part(std::string_view& input);

// Whether it has a number of 4 to 8 digits. Such a size is within the limits, so it is slow and no fault.
bool may_be_large(std::string_view input);

// The text with CRLF, a blank line after each line, and no line end after the last.
std::string resaved(std::string_view text);

}  // namespace gander::fuzz
