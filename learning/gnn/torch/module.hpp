#pragma once

#include "learning/gnn/engine.hpp"

// All that the libtorch module exports. The caller owns the engine.
extern "C" [[gnu::visibility("default")]] gander::learning::Engine* gander_make_torch_engine(
    const gander::learning::Parameters& parameters, const gander::learning::EngineOptions& options);
