#pragma once

#include <filesystem>
#include <string>

#include "learning/ramsey/search.hpp"

namespace gander::ramsey {

struct Contestant {
  std::string name;  // As the user gave it.
  std::string kind;  // Such as "exact" for `best`, or "gcn" for a file.
  AgentMaker make;
};

// `name` is that of an agent, or a model file. A learned agent's name stands for the model in `shipped` that
// suits the board best. Throws with advice if there is no such agent, or if it cannot play the board.
Contestant find_contestant(const std::string& name, Rules rules, const SearchOptions& search,
                           const std::filesystem::path& shipped);

// The same for what can only be a model file.
Contestant read_contestant(const std::string& name, Rules rules);

// With commas between them.
std::string agent_names();

}  // namespace gander::ramsey
