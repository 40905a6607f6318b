#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "learning/csp/policy/policy.hpp"
#include "learning/gnn/training.hpp"

namespace gander::csp {

// `options` says how the policy was trained, and `point` how far.
std::string policy_to_text(const Policy& policy, std::string_view options, const learning::CurvePoint& point);

// Both throw `bad_input` for a damaged file or another module's model.
std::unique_ptr<Policy> parse_policy(std::string_view text, std::string_view source);
std::unique_ptr<Policy> read_policy(const std::filesystem::path& path);

}  // namespace gander::csp
