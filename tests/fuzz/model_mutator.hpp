#pragma once

#include <string>

#include "base/random.hpp"

// Changing a model file's bytes would hardly ever get past its checksum. So the targets for models link a
// mutator that changes one JSON value and seals the file again.
namespace gander::fuzz {

// Each of those targets defines this: an untrained model of a random design. No small change leads from one
// design to another, as all the weights must fit.
std::string random_model(Random& random);

}  // namespace gander::fuzz
