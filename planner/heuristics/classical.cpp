#include "planner/heuristics/classical.hpp"

#include <algorithm>
#include <string>

#include "base/error.hpp"
#include "planner/heuristics/blind.hpp"
#include "planner/heuristics/exploration.hpp"
#include "planner/heuristics/ff.hpp"
#include "planner/heuristics/lmcut.hpp"

namespace gander::planner {
namespace {

// The max and additive heuristics (Bonet and Geffner).
class GoalCostHeuristic final : public Heuristic {
 public:
  GoalCostHeuristic(const GroundTask& task, World& world, Aggregation aggregation)
      : Heuristic(world),
        world_(world),
        relaxation_(task, task.costs),
        exploration_(relaxation_, aggregation) {}

  Score evaluate(Budget& budget) override { return exploration_.explore(world_.truth(), budget); }
  Score unit() const override { return relaxation_.typical_cost; }

 private:
  World& world_;
  Relaxation relaxation_;
  Exploration exploration_;
};

}  // namespace

std::unique_ptr<Heuristic> make_ground_heuristic(std::string_view name, const GroundTask& task,
                                                 World& world) {
  if (name == "blind") {
    return std::make_unique<BlindHeuristic>(world, task.costs.empty() ? 0 : std::ranges::min(task.costs));
  }
  if (name == "max") return std::make_unique<GoalCostHeuristic>(task, world, Aggregation::max);
  if (name == "add") return std::make_unique<GoalCostHeuristic>(task, world, Aggregation::sum);
  if (name == "ff") return std::make_unique<FfHeuristic>(task, world, task.costs);
  if (name == "lmcut") return std::make_unique<LmCutHeuristic>(task, world);
  throw Error(ExitCode::bad_usage, "there is no heuristic named '" + std::string(name) + "'");
}

}  // namespace gander::planner
