#pragma once

#include <vector>

#include "learning/csp/policy/policy.hpp"
#include "learning/rl/decision.hpp"

namespace gander::csp {

// Whether there is a constraint, and a variable with a choice.
inline bool is_worth_a_walk(const Problem& problem) {
  return problem.constraint_count() > 0 && problem.value_count() > problem.variable_count();
}

// Runs of a policy on one problem, which take their steps together. No move is ever rejected.
class Walk {
 public:
  // Where runs are and what they remember.
  struct Position {
    Assignment choices;
    std::vector<float> memory;
  };

  // The problem must be worth it. The actor serves no other walk until this one has been left.
  Walk(const Problem& problem, size_t runs, const PolicyShape& shape, Actor& actor);

  void start_at_random(Random& random);
  // Takes the position of all runs, or that of one, where they then all start.
  void start_at(const Position& position);
  Position position() const;

  // Draws the next assignments from the policy.
  const learning::rl::Decision& step(Random& random);

  const ValueGraph& graph() const { return graph_; }
  // Who chooses: each variable among its values, or each run among all values if only one variable moves.
  const std::vector<uint32_t>& groups() const {
    return (moves_one_variable_ ? graph_.to_runs() : graph_.to_variables()).starts;
  }

 private:
  void move_one_variable(std::span<const float> scores, Random& random);

  ValueGraph graph_;
  Actor* actor_;
  bool moves_one_variable_;
  learning::rl::Decision decision_;
};

}  // namespace gander::csp
