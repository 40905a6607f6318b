#pragma once

#include "learning/lcl/frontier.hpp"

namespace gander::learning::lcl {

// A round of Luby's algorithm, made from the verifier alone. An agent's claim is the label that is accepted
// while its neighbours are all undecided, or else the colour on offer. It takes its claim if that would be
// accepted even were every agent with a higher draw to take its own. If the decided agents rule the claim out
// already, it takes the other label.
void luby_round(Frontier& frontier);

}  // namespace gander::learning::lcl
