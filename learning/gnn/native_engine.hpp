#pragma once

#include <memory>

#include "learning/gnn/engine.hpp"
#include "learning/gnn/kernels/kernels.hpp"

namespace gander::learning {

std::unique_ptr<Engine> make_native_engine(const Parameters& parameters,
                                           const kernels::Table& table = kernels::widest());

inline kernels::Lists lists_of(const Adjacency& adjacency) {
  return {adjacency.starts.data(), adjacency.senders.data(),
          adjacency.weights.empty() ? nullptr : adjacency.weights.data(), adjacency.size()};
}

}  // namespace gander::learning
