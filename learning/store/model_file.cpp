#include "learning/store/model_file.hpp"

#include <fmt/format.h>
#include <boost/crc.hpp>
#include <nlohmann/json.hpp>

#include <bit>
#include <charconv>
#include <cmath>

#include "base/error.hpp"

namespace gander::learning {
namespace {

constexpr std::string_view kFormat = "gander-model";
constexpr int kVersion = 1;
constexpr int kMaxNesting = 16;
constexpr size_t kDigitsPerFloat = 8;

// Thrown for content that is well-formed JSON but no model.
struct Damage {
  std::string cause;
};

// Parsing does not recurse, but copying and printing do.
void check_nesting(const Json& json, int depth) {
  if (!json.is_structured()) return;
  expect(depth < kMaxNesting, "it is nested too deeply");
  for (const Json& part : json) check_nesting(part, depth + 1);
}

uint32_t checksum(const std::string& text) {
  boost::crc_32_type crc;
  crc.process_bytes(text.data(), text.size());
  return crc.checksum();
}

}  // namespace

void expect(bool condition, const char* cause) {
  if (!condition) throw Damage{cause};
}

int64_t whole_number(const Json& number, int64_t lowest, int64_t highest, const char* cause) {
  expect(number.is_number_unsigned() ? number.get<uint64_t>() <= INT64_MAX : number.is_number_integer(),
         cause);
  const int64_t value = number;
  expect(lowest <= value && value <= highest, cause);
  return value;
}

std::string seal_model(std::string_view module, Json content) {
  content["module"] = module;
  // Options may name files, whose names need not be UTF-8.
  const std::string text = content.dump(-1, ' ', false, Json::error_handler_t::replace);
  return fmt::format("{{\"format\":\"{}\",\"version\":{},\"checksum\":{},\"model\":\n{}}}\n", kFormat,
                     kVersion, checksum(text), text);
}

void open_model(std::string_view text, std::string_view source, std::string_view module,
                FunctionRef<void(const Json&)> read) {
  const auto refuse = [&](std::string_view why) {
    return Error(ExitCode::bad_input, fmt::format("{} {}", source, why));
  };
  try {
    if (text.find(kFormat) == std::string_view::npos) throw refuse("is not a Gander model");
    const Json file = Json::parse(text);
    check_nesting(file, 0);
    const int64_t version = whole_number(file.at("version"), 1, INT64_MAX, "its header is wrong");
    if (version > kVersion) {
      throw refuse(fmt::format("has format version {}, but this Gander reads up to {}: upgrade it", version,
                               kVersion));
    }
    expect(file.at("format") == kFormat, "its header is wrong");
    // Of the compact JSON with sorted keys, so that line ends and indentation do not matter.
    expect(file.at("checksum") == checksum(file.at("model").dump()), "its checksum is wrong");
    if (const std::string found = file["model"].value("module", "planner"); found != module)
      throw refuse(fmt::format("is a {} file, where a {} file is needed", found, module));
    read(file["model"]);
  } catch (const Json::exception& error) {
    // The rest would quote the last token, which can be a whole matrix.
    const std::string_view cause = error.what();
    throw refuse(fmt::format("is damaged: {}", cause.substr(0, cause.find("; last read"))));
  } catch (const Damage& damage) {
    throw refuse("is damaged: " + damage.cause);
  }
}

std::string encode_floats(std::span<const float> values) {
  std::string text;
  for (const float value : values)
    fmt::format_to(std::back_inserter(text), "{:08x}", std::bit_cast<uint32_t>(value));
  return text;
}

void decode_floats(const Json& text, std::span<float> values) {
  const auto& digits = text.get_ref<const std::string&>();
  expect(digits.size() == kDigitsPerFloat * values.size(), "it has the wrong number of weights");
  const char* next = digits.data();
  for (float& value : values) {
    uint32_t bits = 0;
    const char* end = next + kDigitsPerFloat;
    next = std::from_chars(next, end, bits, 16).ptr;
    value = std::bit_cast<float>(bits);
    expect(next == end && std::isfinite(value), "a weight is not a number");
  }
}

}  // namespace gander::learning
