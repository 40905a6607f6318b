#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "planner/ground/facts.hpp"

namespace gander::planner {

// Finds out which derived atoms change when basic ones do. Stratum by stratum, it retracts every atom that
// lost one of its derivations and then derives again what still follows ("delete and rederive", by Gupta,
// Mumick and Subrahmanian), so it reads only the axioms near the change.
class AxiomEvaluator {
 public:
  explicit AxiomEvaluator(const GroundTask& task);

  // Appends the derived atoms that are true once `flips` are applied to a state where every atom is false.
  void add_initial_flips(Truth all_false, std::vector<Flip>& flips);

  // `before` must be a state whose derived atoms are right.
  void add_derived_flips(Truth before, std::vector<Flip>& flips, Budget& budget);

 private:
  struct Agenda {
    std::vector<uint32_t> weakened;      // Axioms with a fact in their body that became false.
    std::vector<uint32_t> strengthened;  // And one that became true.
  };

  void announce(Flip flip, uint32_t first_stratum);
  void retract(uint32_t stratum, Truth before);
  void derive(uint32_t stratum);

  // By axiom.
  std::vector<AtomId> heads_;
  Jagged<Fact> bodies_;
  std::vector<uint32_t> strata_;

  Jagged<uint32_t> readers_;      // By fact.
  Jagged<uint32_t> derivations_;  // By atom.

  std::vector<Agenda> agendas_;  // By stratum.
  std::vector<uint8_t> after_;
  std::vector<AtomId> retracted_;
  std::vector<AtomId> derived_;
  uint64_t work_ = 0;
};

}  // namespace gander::planner
