#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace gander::benchmarks {

using Words = std::vector<std::string>;
using Placeholders = std::map<std::string, std::string>;

// Splits at blanks. Quotes and backslashes group words as in a shell, and nothing else is special.
Words split_words(std::string_view text);

// Replaces each "{name}" inside one word, so a value is never split, expanded or read again.
// "{{name}}" stands for "{name}", and other braces for themselves. An unknown name throws.
std::string fill(const std::string& word, const Placeholders& values);

// The absolute path of a program on the PATH, or of one named by a path from `folder`.
std::filesystem::path find_program(const std::string& name, const std::filesystem::path& folder);

}  // namespace gander::benchmarks
