#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "base/random.hpp"
#include "planner/search/escape.hpp"
#include "planner/state/focus.hpp"

namespace gander::planner {

// Goes from one better state to the next, as enforced hill climbing does, and keeps nothing but its path.
// It proves nothing, but with a good heuristic no search is quicker.
//
// Where states have many successors, it scores them all only now and then. In between it looks at those
// that bear on its last step, and at those that were improvements when last scored.
// A climb that goes on for long first glances through a `Focus`, and takes the way on that it finds there.
// When it finds no way on, it takes back part of its path and ends its slice, to let other searches try.
class Climb final : public Search {
 public:
  static constexpr uint64_t kThoroughWork = Budget::kPerSecond * 6 / 10;

  // `patience` is the least work that it spends on finding a better state. Glances begin after
  // `thorough_work`.
  Climb(LiftedWorld& world, Heuristic& heuristic, SearchStatistics& statistics, uint64_t seed,
        uint64_t patience, uint64_t thorough_work = kThoroughWork);

  SearchStatus run(Budget& budget) override;
  pddl::Plan plan() const override { return tree_.plan_to(tip()); }

  size_t stall_count() const { return stall_count_; }
  // The steps to the state in which it first found no way on.
  const pddl::Plan& first_stall() const { return first_stall_; }

 private:
  struct Foothold {
    NodeId node;
    Score score;
  };

  NodeId tip() const { return footholds_.back().node; }
  SearchStatus climb(Budget& budget);
  Escape::Exit find_way_on(Budget& budget);
  Escape::Exit look_in_focus(Budget& budget);
  Escape::Exit glance(size_t number, Budget& budget);
  Tuple next_unmet_goal();
  Escape::Exit look_nearby(Budget& budget);
  Escape::Exit look_everywhere(Budget& budget);
  void cut_back_to_tip(Budget& budget);

  void retreat(Budget& budget);

  LiftedWorld& world_;
  Heuristic& heuristic_;
  Random random_;
  uint64_t patience_;
  uint64_t thorough_work_;
  SearchTree tree_;  // Between escapes, just the path.
  FingerprintSet avoided_;
  Escape escape_;
  std::vector<Foothold> footholds_;
  size_t stall_count_ = 0;
  pddl::Plan first_stall_;

  // From before the glances began.
  uint64_t work_so_far_ = 0;
  uint64_t work_per_step_ = 0;
  std::optional<Focus> focus_;
  size_t next_goal_ = 0;

  // From the last look at all successors.
  size_t successor_count_ = 0;
  uint64_t work_ = 0;
  Score price_ = 0;
  std::deque<pddl::Step> runners_up_;

  Successors successors_;

  std::vector<Flip> flips_;
};

}  // namespace gander::planner
