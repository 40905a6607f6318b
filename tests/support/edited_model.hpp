#pragma once

#include <fmt/core.h>
#include <boost/algorithm/string/replace.hpp>
#include <boost/crc.hpp>

#include <string>
#include <string_view>

#include "base/files.hpp"
#include "tests/support/sandbox.hpp"

namespace gander::test {

// A model file of the repository with one piece of its content replaced, and a checksum that fits. The file
// must be as Gander wrote it, with the compact content on its second line.
inline std::string edited_model(std::string_view path, std::string_view before, std::string_view after) {
  std::string content = read_file(source_folder() / path);
  content.erase(content.rfind('}')).erase(0, content.find('\n') + 1);
  boost::replace_first(content, before, after);
  boost::crc_32_type crc;
  crc.process_bytes(content.data(), content.size());
  return fmt::format(R"({{"format":"gander-model","version":1,"checksum":{},"model":{}}})", crc.checksum(),
                     content);
}

}  // namespace gander::test
