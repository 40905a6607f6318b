#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "pddl/task.hpp"
#include "planner/validation/database.hpp"

namespace gander::planner::validation {

// Keeps the derived predicates in a database up to date. It derives a stratum only when a formula needs it
// and something that it depends on has changed.
class Derivation {
 public:
  explicit Derivation(Database& database);
  ~Derivation();
  Derivation(const Derivation&) = delete;
  Derivation& operator=(const Derivation&) = delete;

  // In increasing order, the strata that these formulas depend on.
  std::vector<uint32_t> strata_for(std::span<const pddl::Formula* const> formulas) const;
  void update(std::span<const uint32_t> strata);

 private:
  class Layer;

  std::vector<Layer> layers_;  // By stratum.
};

}  // namespace gander::planner::validation
