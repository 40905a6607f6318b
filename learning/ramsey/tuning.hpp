#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "learning/ramsey/training.hpp"

namespace gander::ramsey {

// Spends half of the job's budget on `trials` short runs with other hyperparameters, the first with those
// given. Returns the job with the best of them and the rest of the budget.
TrainingJob tune(TrainingJob job, int64_t trials,
                 const std::function<void(const TrainingJob& trial, double error)>& report);

// Those that `tune` changes, as options of the command line.
std::string describe_hyperparameters(const TrainingJob& job);

}  // namespace gander::ramsey
