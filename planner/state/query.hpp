#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "base/function_ref.hpp"
#include "planner/state/conjunction.hpp"
#include "planner/state/database.hpp"

namespace gander::planner {

class Focus;
class Symmetry;

// A backtracking join for one conjunction, in an order that is fixed when it is made.
// It finds values for the `outputs` and for the conjunction's own variables, and takes all other variables
// from the binding. Once the outputs have values, one witness for the rest is enough.
class Query {
 public:
  // Returns false to end the join. It may make atoms, but may not change which are true.
  using Visit = FunctionRef<bool()>;

  struct Pruning {
    const Symmetry* symmetry;  // Leaves one of any bindings that differ only in interchangeable objects.
    Focus* focus;
  };

  // With a `seed`, the join starts by matching that atom against the tuple given to `run_from`.
  Query(Database& database, std::span<const pddl::Variable> variables, const Conjunction& conjunction,
        std::span<const uint32_t> outputs, const pddl::Atom* seed = nullptr);

  // These return false if `visit` or the budget ended the join.
  bool run(Binding& binding, Budget& budget, Visit visit, Pruning pruning = {}) const;
  bool run_from(Tuple seed, Binding& binding, Budget& budget, Visit visit, Pruning pruning = {}) const;

  // These two run to the end whatever the budget says, as half an answer would be a wrong one.
  void for_each(Binding& binding, Budget& budget, FunctionRef<void()> visit) const;
  bool holds(Binding& binding, Budget& budget) const;

 private:
  class Planner;
  class Runner;

  struct Assignment {
    uint32_t position;
    uint32_t variable;
    uint32_t rank;  // How many variables the join binds earlier.
    const Range* range;
  };

  struct Step {
    enum class Kind { scan, enumerate, test, compare, nest };

    Kind kind = Kind::scan;
    bool positive = true;
    pddl::Atom atom;  // A comparison uses only the two terms.
    Index* index = nullptr;
    std::vector<Assignment> assignments;
    std::vector<uint32_t> checked_positions;
    std::vector<Query> alternatives;
  };

  Database* database_;
  Step seed_;
  std::vector<Step> steps_;
  size_t witness_step_ = 0;  // From this step on, no output is unbound.
  std::vector<uint32_t> binding_order_;
};

}  // namespace gander::planner
