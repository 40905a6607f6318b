#pragma once

#include <cstdint>

#include "learning/ramsey/model.hpp"

namespace gander::ramsey {

// Decides which weights are kept, and teaches nothing. Good agents soon beat `random` every time, so it also
// has them play the bare clique heuristic and, where that is cheap, every sequence of replies.
learning::Validation examine(const Model& model, uint64_t seed);

}  // namespace gander::ramsey
