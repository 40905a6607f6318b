#pragma once

#include <cstdint>
#include <string>

#include "learning/lcl/problem.hpp"

namespace gander::learning::lcl {

// All that decides the shape of a model. The words are those of the command line and the model file.
struct Design {
  static constexpr uint32_t kMaxWidth = 1024;

  const Problem* problem = nullptr;
  std::string method = "gnn";        // Or "wl".
  std::string teacher = "verifier";  // Or, for the supervised baselines, "guided" or "unguided".
  std::string layer = "gin";
  uint32_t width = 16;
  std::string states = "small";  // Or "large".
  std::string cells = "scaled";  // Or "uniform". cells.hpp explains both.

  bool is_wl() const { return method == "wl"; }
  bool is_supervised() const { return teacher != "verifier"; }
  bool has_scaled_cells() const { return cells == "scaled"; }

  // The agents that carry the labels have their final states last. Those at the other site have none, and act
  // only if they have more than one state.
  uint32_t final_states() const { return problem->palette != nullptr ? 1 : 2; }
  uint32_t first_final_state() const { return state_count(problem->site) - final_states(); }
  uint32_t state_count(Site site) const {
    if (is_wl()) return site == problem->site ? 1 + final_states() : 1;
    if (states == "large") return site == problem->site ? 10 : 5;
    return site == problem->site ? 5 : 1;
  }
  bool acts(Site site) const { return state_count(site) > 1; }

  bool operator==(const Design&) const = default;
};

}  // namespace gander::learning::lcl
