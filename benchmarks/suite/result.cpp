#include "benchmarks/suite/result.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "base/error.hpp"

namespace gander::benchmarks {
namespace {

// An ordered one is only for writing: it copies its members by recursion, however deep they are.
using Json = nlohmann::json;

template <class AnyResult, class Visit>
void for_each_field(AnyResult& result, const Visit& visit) {
  visit("configuration", result.configuration);
  visit("domain", result.domain);
  visit("task", result.task);
  visit("status", result.status);
  visit("wall_seconds", result.wall_seconds);
  visit("time_limit", result.time_limit);
  visit("cpu_seconds", result.cpu_seconds);
  visit("peak_memory_kb", result.peak_memory_kb);
  visit("exit_code", result.exit_code);
  visit("cost", result.cost);
  visit("length", result.length);
  visit("reference_cost", result.reference_cost);
  visit("expanded", result.expanded);
  visit("evaluated", result.evaluated);
  visit("search_seconds", result.search_seconds);
  visit("message", result.message);
  visit("host", result.host);
}

template <class Value>
nlohmann::ordered_json to_field(const Value& value) {
  if constexpr (std::is_floating_point_v<Value>) return std::round(value * 1e6) / 1e6;
  return value;
}

template <class Value>
nlohmann::ordered_json to_field(const std::optional<Value>& value) {
  return value ? to_field(*value) : nullptr;
}

template <class Value>
void read_field(const Json& line, std::string_view name, Value& value) {
  constexpr bool kIsText = std::is_same_v<Value, std::string>;
  const auto field = line.find(name);
  if (field == line.end()) throw Error(ExitCode::bad_input, fmt::format("\"{}\" is missing", name));
  if (kIsText ? !field->is_string() : !field->is_number() || *field < 0 || *field > 1e18) {
    throw Error(ExitCode::bad_input,
                fmt::format("\"{}\" must be {}", name, kIsText ? "text" : "a number from 0 to 1e18"));
  }
  field->get_to(value);
}

template <class Value>
void read_field(const Json& line, std::string_view name, std::optional<Value>& value) {
  const auto field = line.find(name);
  if (field != line.end() && !field->is_null()) read_field(line, name, value.emplace());
}

Result parse_line(std::string_view text) {
  const Json line = Json::parse(text, nullptr, false);
  if (!line.is_object()) throw Error(ExitCode::bad_input, "this line is not a JSON object");
  int64_t format = 0;
  read_field(line, "format", format);
  if (format > kResultFormat) {
    throw Error(ExitCode::unsupported, fmt::format("format {} needs a newer release of Gander", format));
  }
  Result result;
  for_each_field(result, [&](std::string_view name, auto& value) { read_field(line, name, value); });
  if (result.solved() && !result.cost) throw Error(ExitCode::bad_input, "a solved task needs a \"cost\"");
  return result;
}

}  // namespace

std::string format_result(const Result& result) {
  nlohmann::ordered_json line = {{"format", kResultFormat}};
  for_each_field(result, [&](const char* name, const auto& value) {
    if (auto field = to_field(value); !field.is_null()) line[name] = std::move(field);
  });
  return line.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

bool is_storable(const std::string& name) {
  return Json::parse(Json(name).dump(-1, ' ', false, Json::error_handler_t::replace)) == name;
}

size_t complete_length(std::string_view text) {
  const size_t last_line = text.rfind('\n') + 1;
  // An editor may have dropped the last line break.
  return Json::accept(text.substr(last_line)) ? text.size() : last_line;
}

void parse_results(std::string_view text, const std::string& source, size_t first_line,
                   FunctionRef<void(Result&&)> take) {
  for (size_t number = first_line; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (line.find_first_not_of(" \t\r") == std::string_view::npos) continue;
    try {
      take(parse_line(line));
    } catch (const Error& error) {
      throw Error(error.code(), fmt::format("{}:{}: {}", source, number, error.what()));
    }
  }
}

}  // namespace gander::benchmarks
