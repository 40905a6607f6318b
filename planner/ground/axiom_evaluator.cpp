#include "planner/ground/axiom_evaluator.hpp"

#include "planner/ground/grouping.hpp"

namespace gander::planner {

AxiomEvaluator::AxiomEvaluator(const GroundTask& task) : agendas_(task.strata.size()) {
  if (task.strata.empty()) return;
  Grouping readers;
  Grouping derivations;
  for (uint32_t stratum = 0; stratum < task.strata.size(); ++stratum) {
    for (const Axiom& axiom : task.strata[stratum]) {
      for (const Fact fact : axiom.body) readers.add(fact.index(), heads_.size());
      derivations.add(axiom.head, heads_.size());
      heads_.push_back(axiom.head);
      bodies_.push_back(axiom.body);
      strata_.push_back(stratum);
    }
  }
  readers_ = readers.rows(size_t{2} * task.atom_count);
  derivations_ = derivations.rows(task.atom_count);
}

void AxiomEvaluator::add_initial_flips(Truth all_false, std::vector<Flip>& flips) {
  for (uint32_t axiom = 0; axiom < heads_.size(); ++axiom) {
    agendas_[strata_[axiom]].strengthened.push_back(axiom);
  }
  Budget unlimited;
  add_derived_flips(all_false, flips, unlimited);
}

void AxiomEvaluator::add_derived_flips(Truth before, std::vector<Flip>& flips, Budget& budget) {
  if (heads_.empty()) return;
  work_ = before.size() / 64 + agendas_.size();
  after_.assign(before.begin(), before.end());
  for (const Flip flip : flips) {
    after_[flip.atom()] = static_cast<uint8_t>(flip.becomes_true());
    announce(flip, 0);
  }
  for (uint32_t stratum = 0; stratum < agendas_.size(); ++stratum) {
    retract(stratum, before);
    derive(stratum);
    const size_t first_new = flips.size();
    for (const AtomId atom : retracted_) {
      if (after_[atom] == 0) flips.emplace_back(atom, false);
    }
    for (const AtomId atom : derived_) {
      if (before[atom] == 0) flips.emplace_back(atom, true);
    }
    for (const Flip flip : std::span(flips).subspan(first_new)) announce(flip, stratum + 1);
  }
  budget.spend(work_ / 2);
}

void AxiomEvaluator::announce(Flip flip, uint32_t first_stratum) {
  for (const uint32_t axiom : readers_[flip.index()]) {
    if (strata_[axiom] >= first_stratum) agendas_[strata_[axiom]].strengthened.push_back(axiom);
  }
  for (const uint32_t axiom : readers_[flip.reversed().index()]) {
    if (strata_[axiom] >= first_stratum) agendas_[strata_[axiom]].weakened.push_back(axiom);
  }
}

void AxiomEvaluator::retract(uint32_t stratum, Truth before) {
  auto& [weakened, strengthened] = agendas_[stratum];
  retracted_.clear();
  for (; !weakened.empty(); ++work_) {
    const uint32_t axiom = weakened.back();
    weakened.pop_back();
    const AtomId head = heads_[axiom];
    if (after_[head] == 0 || !all_hold_in(before, bodies_[axiom])) continue;
    after_[head] = 0;
    retracted_.push_back(head);
    strengthened.insert(strengthened.end(), derivations_[head].begin(), derivations_[head].end());
    for (const uint32_t reader : readers_[Fact(head, true).index()]) {
      if (strata_[reader] == stratum) weakened.push_back(reader);
    }
  }
}

void AxiomEvaluator::derive(uint32_t stratum) {
  std::vector<uint32_t>& strengthened = agendas_[stratum].strengthened;
  derived_.clear();
  for (; !strengthened.empty(); ++work_) {
    const uint32_t axiom = strengthened.back();
    strengthened.pop_back();
    const AtomId head = heads_[axiom];
    if (after_[head] != 0 || !all_hold_in(after_, bodies_[axiom])) continue;
    after_[head] = 1;
    derived_.push_back(head);
    for (const uint32_t reader : readers_[Fact(head, true).index()]) {
      if (strata_[reader] == stratum) strengthened.push_back(reader);
    }
  }
}

}  // namespace gander::planner
