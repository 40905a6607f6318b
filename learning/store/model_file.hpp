#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "base/function_ref.hpp"

// What the model files of all modules share: a header with a version and a checksum, around JSON content.
// The format is described in docs/model-format.md.
namespace gander::learning {

using Json = nlohmann::json;

// The content is an object, to which this adds the module's name, such as "csp".
std::string seal_model(std::string_view module, Json content);

// Checks the file and gives its content to `read`. It throws `bad_input` for a damaged file, a newer format
// or another module's model, and says which it is. A JSON error or a failed `expect` in `read` counts as
// damage.
void open_model(std::string_view text, std::string_view source, std::string_view module,
                FunctionRef<void(const Json&)> read);
void expect(bool condition, const char* cause);
// Expects a whole number in the range. A plain conversion would round or wrap any other number into it.
int64_t whole_number(const Json& number, int64_t lowest, int64_t highest, const char* cause);

// Exact and compact: eight hexadecimal digits for each.
std::string encode_floats(std::span<const float> values);
// Expects as many finite values as there is room for.
void decode_floats(const Json& text, std::span<float> values);

}  // namespace gander::learning
