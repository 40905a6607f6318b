#include "benchmarks/suite/command_template.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <sstream>

#include "base/error.hpp"

namespace gander::benchmarks {
namespace {

namespace fs = std::filesystem;

const std::string& value_of(const std::string& name, const Placeholders& values) {
  if (const auto found = values.find(name); found != values.end()) return found->second;
  std::string known;
  for (const auto& entry : values) known += " {" + entry.first + '}';
  throw Error(ExitCode::bad_usage, fmt::format("{{{}}} has no value here; these have:{}", name, known));
}

bool is_program(const fs::path& path) {
  return access(path.c_str(), X_OK) == 0 && !fs::is_directory(path);
}

}  // namespace

Words split_words(std::string_view text) {
  Words words;
  bool in_word = false;
  char quote = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (quote == 0 && std::string_view(" \t\r\n").find(letter) != std::string_view::npos) {
      in_word = false;
      continue;
    }
    if (!in_word) words.emplace_back();
    in_word = true;
    const char next = at + 1 < text.size() ? text[at + 1] : '\0';
    if (letter == '\\' && next != 0 && (quote == 0 || (quote == '"' && (next == '"' || next == '\\')))) {
      words.back() += text[++at];
    } else if (quote == 0 && (letter == '"' || letter == '\'')) {
      quote = letter;
    } else if (quote != 0 && letter == quote) {
      quote = 0;
    } else {
      words.back() += letter;
    }
  }
  if (quote != 0) throw Error(ExitCode::bad_usage, fmt::format("a quote is not closed in: {}", text));
  return words;
}

std::string fill(const std::string& word, const Placeholders& values) {
  std::string filled;
  for (size_t at = 0; at < word.size();) {
    const bool doubled = word.compare(at, 2, "{{") == 0;
    const std::string_view closing = doubled ? "}}" : "}";
    const size_t start = at + closing.size();
    const size_t end = word[at] == '{' ? word.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", start) : start;
    if (end == start || end == std::string::npos || word.compare(end, closing.size(), closing) != 0) {
      filled += word[at++];
      continue;
    }
    const std::string name = word.substr(start, end - start);
    filled += doubled ? '{' + name + '}' : value_of(name, values);
    at = end + closing.size();
  }
  return filled;
}

fs::path find_program(const std::string& name, const fs::path& folder) {
  if (name.find('/') != std::string::npos) {
    if (is_program(folder / name)) return folder / name;
  } else if (const char* path = std::getenv("PATH")) {
    std::istringstream entries(path);
    for (std::string entry; std::getline(entries, entry, ':');) {
      if (is_program(folder / entry / name)) return folder / entry / name;
    }
  }
  throw Error(ExitCode::bad_usage, fmt::format("cannot find the program {}", name));
}

}  // namespace gander::benchmarks
