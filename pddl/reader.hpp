#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "pddl/task.hpp"

// Faults throw an `Error` that gives the file, line, column and offending text.
namespace gander::pddl {

// `source` names the text in messages.
std::shared_ptr<const Domain> parse_domain(std::string_view text, std::string_view source = "domain");
Task parse_task(std::shared_ptr<const Domain> domain, std::string_view text,
                std::string_view source = "problem");

// Whether the text begins as a domain does.
bool is_domain(std::string_view text);

std::shared_ptr<const Domain> read_domain(const std::filesystem::path& path);
Task read_task(std::shared_ptr<const Domain> domain, const std::filesystem::path& path);

}  // namespace gander::pddl
