#pragma once

#include <optional>
#include <span>
#include <vector>

#include "planner/state/database.hpp"
#include "planner/state/derived_atoms.hpp"
#include "planner/state/goal.hpp"
#include "planner/state/query.hpp"
#include "planner/state/symmetry.hpp"
#include "planner/state/world.hpp"

namespace gander::planner {

// A world that never grounds its task: successors come from joins over the true atoms.
// An action code is the number of the schema, then its arguments.
class LiftedWorld final : public World {
 public:
  // The atoms that have flipped since it was last drained, for those who catch up only when they need to.
  class Journal {
   public:
    explicit Journal(LiftedWorld& world);
    ~Journal();
    Journal(const Journal&) = delete;
    Journal& operator=(const Journal&) = delete;

    bool empty() const { return atoms_.empty(); }
    // Replaces `flips` with the net changes.
    void drain(std::vector<Flip>& flips);

   private:
    friend class LiftedWorld;
    void note(AtomId atom);

    LiftedWorld& world_;
    std::vector<AtomId> atoms_;
    std::vector<uint8_t> marks_;
  };

  // The task must outlive the world.
  explicit LiftedWorld(const pddl::Task& task, bool prune_symmetries = true);
  LiftedWorld(const LiftedWorld&) = delete;
  LiftedWorld& operator=(const LiftedWorld&) = delete;

  const pddl::Task& task() const { return database_.task(); }
  const pddl::Domain& domain() const { return database_.domain(); }
  const AtomTable& atoms() const { return database_.atoms(); }
  const Goal& goal() const { return goal_; }
  int unmet_goals() const { return unmet_goals_; }
  AtomId intern(PredicateId predicate, Tuple arguments);

  void generate(Successors& out, Budget& budget) override;
  Cost effects(ActionCode action, std::vector<Flip>& flips) override;
  void add_derived_flips(std::vector<Flip>& flips, Budget& budget) override;
  bool has_derived_atoms() const override { return !domain().strata.empty(); }
  void apply(std::span<const Flip> flips) override;
  bool is_goal() override { return unmet_goals_ == 0 && goal_.remainder_holds(); }
  pddl::Step step_of(ActionCode action) const override;

  // Like `generate`, but only actions whose precondition lists one of these facts, which hold now.
  // An action that lists several comes several times.
  void generate_using(std::span<const Flip> facts, Successors& out, Budget& budget);

  // Supposes that some false atoms held as well. Visits the steps that might then apply, that need at least
  // two of them and that add yet another atom, each with those that it needs.
  void for_each_joint_step(std::span<const AtomId> supposed, Budget& budget,
                           FunctionRef<void(const pddl::Step&, std::span<const AtomId>)> visit);

  // Appends the true atoms that mention an object and that actions can change and preconditions need.
  void add_facts_about(ObjectId object, std::vector<Flip>& facts);

  // Appends the successor by a step that applies, unless it changes nothing.
  void add_successor(const pddl::Step& step, Successors& out, Budget& budget);

  // If the step applies, replaces `flips` with all of its flips and returns its cost.
  std::optional<Cost> try_step(const pddl::Step& step, std::vector<Flip>& flips, Budget& budget);

  // If `step` applies with other values for the parameters that its add effects leave out, gives it those.
  bool rebind(pddl::Step& step, Budget& budget);

 private:
  friend class Focus;

  struct Effect {
    std::span<const pddl::Literal> literals;
    std::optional<Query> condition;
  };
  // Joins are planned when they are first needed.
  struct Schema {
    Conjunction precondition;
    std::vector<Effect> effects;
    std::optional<Query> all;
    std::optional<Query> check;
    std::optional<Query> rebinding;
    std::optional<Query> supposing;
  };
  struct Use {
    uint32_t schema;
    uint32_t literal;
    std::optional<Query> query;
  };

  Query::Pruning current_pruning();
  bool add_successor(uint32_t schema, Successors& out, Budget& budget);
  void collect_flips(uint32_t schema, std::vector<Flip>& flips, Budget& budget);

  Database database_;
  DerivedAtoms derived_;
  Goal goal_;
  std::optional<Symmetry> symmetry_;
  Focus* focus_ = nullptr;  // While there is one, successors are missed.
  std::vector<Schema> schemas_;
  std::vector<std::vector<Use>> uses_;  // At twice the predicate, plus one for positive literals.
  std::vector<std::vector<Index*>> position_indexes_;  // By predicate.
  std::vector<Journal*> journals_;
  int unmet_goals_ = 0;

  Binding binding_;

  std::vector<Flip> flips_;
  std::vector<AtomId> added_;
  std::vector<AtomId> deleted_;
};

}  // namespace gander::planner
