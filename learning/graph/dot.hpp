#pragma once

#include <string>
#include <string_view>

namespace gander::learning {

// Text for a quoted label. Graphviz reads backslash codes and HTML entities even between quotes.
inline std::string escape_dot(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') escaped += '\\';
    escaped += letter;
    if (letter == '&') escaped += "amp;";
  }
  return escaped;
}

}  // namespace gander::learning
