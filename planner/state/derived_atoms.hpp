#pragma once

#include <vector>

#include "planner/state/datalog.hpp"

namespace gander::planner {

// Keeps the derived atoms of a database in step with its basic ones.
class DerivedAtoms {
 public:
  // Derives the atoms of the database's present state.
  explicit DerivedAtoms(Database& database);

  // Appends the derived flips that follow from basic ones. The database ends as it began.
  void extend(std::vector<Flip>& flips, Budget& budget);

 private:
  struct Stratum {
    Datalog rules;
    std::vector<PredicateId> heads;
    std::vector<bool> reads;  // By predicate.
  };

  void rederive(Stratum& stratum, std::vector<Flip>& flips, Budget& budget);

  Database& database_;
  std::vector<Stratum> strata_;
  std::vector<AtomId> before_;
  std::vector<AtomId> after_;
};

}  // namespace gander::planner
