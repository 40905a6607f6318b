#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace gander::csp {

// A table with a heading and a row for each problem, whose first column names the file.
class BestKnown {
 public:
  struct Entry {
    std::optional<int64_t> value;  // A cut, a cost or a number of colours.
    std::string group;
  };

  BestKnown() = default;
  // The values are in `column`, or else in the first whose heading starts with `best`.
  BestKnown(std::string_view text, const std::string& source, std::string_view column = "");

  // By the file's name, with its extension or without.
  Entry find(const std::filesystem::path& file) const;

 private:
  std::map<std::string, Entry> entries_;
};

}  // namespace gander::csp
