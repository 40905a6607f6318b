#pragma once

#include <cstdint>
#include <memory>

#include "base/random.hpp"
#include "planner/ground/ground_task.hpp"
#include "planner/search/search.hpp"

namespace gander::planner {

class AlternatingSearch;
class PairAnalysis;

// The search for users without a model, on the GroundWorld of a task. It is complete, and the seed breaks
// ties. One AlternatingSearch solves most tasks alone. Whenever it stalls it yields a turn: at first to an
// analysis of dead ends, and then to a fresh search with other settings, since one early mistake can trap a
// greedy search for long.
class LazySearch final : public Search {
 public:
  LazySearch(const GroundTask& task, World& world, SearchStatistics& statistics, uint64_t seed);
  ~LazySearch() override;

  SearchStatus run(Budget& budget) override;
  pddl::Plan plan() const override { return plan_; }

 private:
  SearchStatus take_turn(Budget& budget);
  SearchStatus advance(AlternatingSearch& search, Budget& budget);
  void analyse(Budget& budget);
  void end_turn();
  void start_main_search();
  void start_side_search();

  const GroundTask& task_;
  World& world_;
  SearchStatistics& statistics_;
  Random random_;

  std::unique_ptr<PairAnalysis> unfinished_pairs_;
  std::unique_ptr<PairAnalysis> pairs_;
  std::unique_ptr<AlternatingSearch> main_search_;
  std::unique_ptr<AlternatingSearch> side_search_;
  uint32_t side_search_count_ = 0;

  // A turn ends when its work without progress reaches the patience, which grows from round to round.
  bool is_main_turn_ = true;
  uint64_t patience_;
  uint64_t stalled_work_ = 0;
  pddl::Plan plan_;
};

}  // namespace gander::planner
