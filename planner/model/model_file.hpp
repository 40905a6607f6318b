#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "planner/model/model.hpp"

// The format is described in docs/model-format.md.
namespace gander::planner {

std::string format_model(const Model& model, const pddl::Domain& domain);

// A damaged file, a newer format or a model of another domain throws `bad_input` and says which it is.
Model parse_model(std::string_view text, const pddl::Domain& domain, std::string_view source = "model");
Model read_model(const std::filesystem::path& path, const pddl::Domain& domain);

// A domain with just the name and predicates that a model records, to open the model without its domain file.
std::shared_ptr<const pddl::Domain> domain_outline(std::string_view text, std::string_view source = "model");

}  // namespace gander::planner
