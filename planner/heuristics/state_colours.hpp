#pragma once

#include <span>
#include <vector>

#include "learning/wl/refinement.hpp"
#include "planner/model/model.hpp"

namespace gander::planner {

// The WL colours of a world's state. They catch up with the world only when they are read.
class StateColours {
 public:
  // The weights must outlive this.
  StateColours(LiftedWorld& world, const FeatureOptions& options, const learning::ColourWeights& weights)
      : journal_(world), ilg_(world, options.graph), refinement_(ilg_.graph(), options.wl, weights) {}

  // Returns the flips that it had missed.
  std::span<const Flip> catch_up(Budget& budget) {
    if (journal_.empty()) return {};
    journal_.drain(missed_);
    refinement_.commit(ilg_.advance(missed_));
    budget.spend(4 * missed_.size() + refinement_.work());
    return missed_;
  }

  // The sum of weights after these flips. Call `catch_up` first.
  int64_t probe(std::span<const Flip> flips, Budget& budget) {
    const int64_t score = refinement_.probe(ilg_.edit_for(flips));
    budget.spend(3 + refinement_.work() * 2 / 3);
    return score;
  }

  const Ilg& ilg() const { return ilg_; }
  const learning::Refinement& refinement() const { return refinement_; }

 private:
  LiftedWorld::Journal journal_;
  Ilg ilg_;
  learning::Refinement refinement_;
  std::vector<Flip> missed_;
};

}  // namespace gander::planner
