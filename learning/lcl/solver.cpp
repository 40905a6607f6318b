#include "learning/lcl/solver.hpp"

#include <algorithm>
#include <vector>

namespace gander::learning::lcl {
namespace {

constexpr int kMaxFruitlessReruns = 30;

// Taking a label back can leave a neighbour's without its reason, so this goes on until all that stay are
// accepted. The agents then start from a state that a faultless run could have reached.
void take_back(Labelling& labelling, std::vector<uint32_t> rejected) {
  while (!rejected.empty()) {
    for (const uint32_t agent : rejected) labelling.set(agent, kUndecided);
    rejected = labelling.rejected();
    std::erase_if(rejected, [&](uint32_t agent) { return labelling[agent] == kUndecided; });
  }
}

}  // namespace

Effort solve(Labelling& labelling, const Algorithm& algorithm, Random& random) {
  const uint32_t horizon = horizon_for(labelling.graph().vertex_count);
  Effort effort{algorithm(labelling, horizon, random)};
  std::vector<uint32_t> rejected = labelling.rejected();
  effort.first_rejected = rejected.size();
  size_t fewest = rejected.size();
  for (int fruitless = 0; !rejected.empty() && fruitless < kMaxFruitlessReruns; ++effort.reruns) {
    take_back(labelling, std::move(rejected));
    effort.rounds += algorithm(labelling, horizon, random);
    rejected = labelling.rejected();
    fruitless = rejected.size() < fewest ? 0 : fruitless + 1;
    fewest = std::min(fewest, rejected.size());
  }
  effort.rejected = rejected.size();
  return effort;
}

}  // namespace gander::learning::lcl
