#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "learning/ramsey/agent.hpp"

namespace gander::ramsey {

struct Terminal {
  std::function<std::optional<std::string>()> read_line;  // Nothing at the end of the input.
  std::function<void(std::string_view)> write;
};

struct PlayedGame {
  Board board;  // It is not over if the person left.
  Moves moves;
};

// A game against a person, who is asked again after a bad move.
PlayedGame play_person(Rules rules, Agent& agent, const std::string& agent_name, Player person,
                       const Terminal& terminal, Random& random);

}  // namespace gander::ramsey
