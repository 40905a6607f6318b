#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "planner/ground/axiom_evaluator.hpp"
#include "planner/ground/ground_task.hpp"
#include "planner/ground/precondition_trie.hpp"
#include "planner/state/world.hpp"

namespace gander::planner {

// The world of a ground task, which must outlive it. It starts in the initial state. An action's code is one
// word, its index, and `generate` gives the whole list whatever the budget.
class GroundWorld final : public World {
 public:
  explicit GroundWorld(const GroundTask& task);

  void generate(Successors& out, Budget& budget) override;
  Cost effects(ActionCode action, std::vector<Flip>& flips) override;
  void add_derived_flips(std::vector<Flip>& flips, Budget& budget) override;
  bool has_derived_atoms() const override { return task_.atom_count > task_.basic_atom_count; }
  void apply(std::span<const Flip> flips) override;
  bool is_goal() override { return all_hold_in(truth(), task_.goal); }
  pddl::Step step_of(ActionCode action) const override;

 private:
  void resolve_conditional_effects(uint32_t action, std::vector<Flip>& flips);

  const GroundTask& task_;
  AxiomEvaluator axioms_;
  std::optional<PreconditionTrie> trie_;  // Made once the initial state is known.
  std::vector<uint32_t> applicable_;
  std::vector<Flip> flips_;
  std::vector<uint8_t> is_caused_;  // By fact, and all zero between calls.
  std::vector<Fact> caused_;
};

}  // namespace gander::planner
