#include "planner/search/shortening.hpp"

namespace gander::planner {
namespace {

// A neighbourhood takes about ten bytes for each unit of work.
constexpr uint64_t kMaxNeighbourhoodWork = Budget::kPerSecond / 2;

}  // namespace

PricedPlan shorten(LiftedWorld& world, const pddl::Plan& plan, Budget& budget) {
  PricedPlan best = drop_needless_steps(world, plan, budget);
  bool is_optimal = false;
  for (uint64_t work = 300 * best.steps.size() + 1000; !is_optimal && !budget.exhausted();) {
    const PricedPlan cut =
        budget.lend(work, [&](Budget& part) { return cut_corners(world, best.steps, part, is_optimal); });
    if (cut.beats(best)) {
      best = drop_needless_steps(world, cut.steps, budget);
    } else {
      work *= 3;
    }
    if (work > kMaxNeighbourhoodWork) break;
  }
  return best;
}

}  // namespace gander::planner
