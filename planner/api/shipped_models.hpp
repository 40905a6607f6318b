#pragma once

#include <filesystem>
#include <string>
#include <vector>

// The installed CMake package defines this for its users, whose programs may lie anywhere.
#ifndef GANDER_MODEL_FOLDER
#define GANDER_MODEL_FOLDER ""
#endif

// An empty `folder` stands for ../share/gander/models, as seen from the running program.
namespace gander {

// Where the models of a module such as "csp" lie, to give as `folder` below.
std::filesystem::path module_model_folder(const std::string& module,
                                          const std::filesystem::path& folder = GANDER_MODEL_FOLDER);

// The names of the models in the folder, sorted.
std::vector<std::string> shipped_models(const std::filesystem::path& folder = GANDER_MODEL_FOLDER);

// The file of this name if there is one, and otherwise the shipped model. If there is neither, it throws
// `bad_usage` and lists the shipped ones.
std::filesystem::path find_model(const std::string& name,
                                 const std::filesystem::path& folder = GANDER_MODEL_FOLDER);

}  // namespace gander
