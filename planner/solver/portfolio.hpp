#pragma once

#include <optional>
#include <vector>

#include "planner/solver/workspace.hpp"

namespace gander::planner {

// Runs tactics in turns on one thread. Each learned dive first goes on until it stalls, since that is usually
// enough. After that, the tactics share the work in proportion to their shares.
class Portfolio final : public Search {
 public:
  Portfolio(Workspace& workspace, const std::vector<Tactic>& tactics);

  SearchStatus run(Budget& budget) override;
  pddl::Plan plan() const override { return winner_->attempt->search->plan(); }

 private:
  struct Entry {
    Tactic tactic;
    std::optional<Attempt> attempt;
    uint64_t spent = 0;
    bool has_ended = false;
  };

  Entry* next_entry();
  SearchStatus take_turn(Entry& entry, Budget& budget);

  Workspace& workspace_;
  std::vector<Entry> entries_;
  uint64_t spent_ = 0;

  const Entry* winner_ = nullptr;
};

}  // namespace gander::planner
