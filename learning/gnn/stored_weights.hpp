#pragma once

#include "learning/gnn/parameters.hpp"
#include "learning/store/model_file.hpp"

namespace gander::learning {

// Each matrix under its name, with its shape.
Json weights_to_json(const Parameters& parameters);

// Fills the parameters of a network that was built as the stored one was. Call it inside `open_model`.
void weights_from_json(const Json& json, Parameters& parameters);

}  // namespace gander::learning
