#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "learning/gnn/training.hpp"

namespace gander::learning {

// All that a training run needs in order to go on as if it had never stopped.
struct Checkpoint {
  Curve curve;  // Its last point says how far the run has come.
  std::vector<float> weights;
  std::vector<float> best_weights;
  std::vector<float> mean_gradient;
  std::vector<float> mean_square;
};

void write_checkpoint(const std::filesystem::path& path, const Regimen& regimen, const Checkpoint& saved);
// Throws if the file is damaged, or is of a run with another subject, budget, rate or seed. The threads may
// differ.
Checkpoint read_checkpoint(const std::filesystem::path& path, const Regimen& regimen, size_t weights);

}  // namespace gander::learning
