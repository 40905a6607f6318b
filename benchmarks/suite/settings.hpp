#pragma once

#include "benchmarks/suite/experiment.hpp"
#include "benchmarks/suite/journal.hpp"

namespace gander::benchmarks {

inline constexpr const char* kSettingsFile = "settings.json";

// Makes the output folder, or takes it up again, and reads its results. Throws if they were made under other
// settings. New configurations, domains and tasks may join.
Journal open_output(const Experiment& experiment);

}  // namespace gander::benchmarks
