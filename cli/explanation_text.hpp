#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

namespace gander::cli {

// What `gander explain --json` prints, as text for people.
std::string explanation_text(const nlohmann::ordered_json& explanation);

}  // namespace gander::cli
