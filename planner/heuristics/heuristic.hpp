#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "planner/state/world.hpp"

namespace gander::planner {

// Lower is better. Scores are integers so that the order of incremental updates cannot change them.
using Score = int64_t;

// Only for states that provably reach no goal.
inline constexpr Score kDeadEnd = std::numeric_limits<Score>::max();

// Estimates the remaining cost in the state of one world.
class Heuristic {
 public:
  explicit Heuristic(World& world) : world_(world) {}
  virtual ~Heuristic() = default;

  virtual Score evaluate(Budget& budget) = 0;

  // The score that `flips`, derived ones included, would lead to. The state stays as it is.
  // Incremental heuristics do better than this default, which goes there and back.
  virtual Score evaluate_after(std::span<const Flip> flips, Budget& budget) {
    world_.apply(flips);
    const Score score = evaluate(budget);
    way_back_.clear();
    for (const Flip flip : flips) way_back_.push_back(flip.reversed());
    world_.apply(way_back_);
    return score;
  }

  virtual bool is_incremental() const { return false; }

  // Whether the last `evaluate` recommends this applicable action.
  virtual bool prefers(ActionCode /*action*/) const { return false; }

  // The score that stands for one typical action.
  virtual Score unit() const { return 1; }
  // By how much an action of this cost should lower the score.
  virtual Score price(Cost /*cost*/) const { return unit(); }

 private:
  World& world_;
  std::vector<Flip> way_back_;
};

}  // namespace gander::planner
