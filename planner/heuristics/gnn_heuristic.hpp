#pragma once

#include <memory>
#include <string>

#include "learning/gnn/colour_cache.hpp"
#include "planner/heuristics/wl_heuristic.hpp"

namespace gander::planner {

// Scores states by a model's network, added to its linear terms.
class GnnHeuristic final : public Heuristic {
 public:
  GnnHeuristic(LiftedWorld& world, const HeuristicModel& model, Budget& budget,
               const std::string& device = "cpu", size_t cache_bytes = learning::ColourCache::kDefaultBytes);

  Score evaluate(Budget& budget) override;
  Score evaluate_after(std::span<const Flip> flips, Budget& budget) override;
  bool is_incremental() const override { return !has_head_; }
  Score unit() const override { return linear_.unit(); }
  Score price(Cost cost) const override { return linear_.price(cost); }

 private:
  WlHeuristic linear_;
  learning::ColourCache cache_;
  bool has_head_;  // Such a network is slow enough for a search to spare it duplicates.
};

// For either kind of model, which must outlive it.
std::unique_ptr<Heuristic> make_learned_heuristic(LiftedWorld& world, const HeuristicModel& model,
                                                  Budget& budget, const std::string& device = "cpu");

}  // namespace gander::planner
