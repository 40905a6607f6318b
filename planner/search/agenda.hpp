#pragma once

#include <cstdint>
#include <vector>

#include "base/random.hpp"
#include "planner/heuristics/single_goal.hpp"
#include "planner/search/escape.hpp"

namespace gander::planner {

// Meets the goals one at a time, disturbing as little else as it can. This suits tasks where work that is
// half done gets in the way. A goal that turns out to be out of reach is put off. If that does not help, it
// moves up the agenda, and the search starts again from there. It proves nothing.
class Agenda final : public Search {
 public:
  // `patience` is the least work that it spends on a goal.
  Agenda(LiftedWorld& world, SingleGoalHeuristic& heuristic, SearchStatistics& statistics, uint64_t seed,
         uint64_t patience);

  SearchStatus run(Budget& budget) override;
  pddl::Plan plan() const override { return tree_.plan_to(path_.back()); }

 private:
  SearchStatus work(Budget& budget);
  void reschedule(bool is_trapped, Budget& budget);

  LiftedWorld& world_;
  SingleGoalHeuristic& heuristic_;
  Random random_;
  uint64_t patience_;
  SearchTree tree_;
  FingerprintSet avoided_;
  Escape escape_;
  std::vector<uint32_t> goals_;          // The agenda. A goal that is undone later comes again at its end.
  std::vector<NodeId> path_{kRootNode};  // Where each goal's turn began, up to the one whose turn it is.
  std::vector<uint32_t> failures_;       // By goal. Odd while the goal is put off.
  size_t setbacks_ = 0;
  Successors successors_;
};

}  // namespace gander::planner
