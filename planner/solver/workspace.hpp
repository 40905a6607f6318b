#pragma once

#include <memory>
#include <optional>
#include <string>

#include "planner/ground/ground_task.hpp"
#include "planner/heuristics/heuristic.hpp"
#include "planner/model/model.hpp"
#include "planner/search/astar.hpp"
#include "planner/search/search.hpp"
#include "planner/state/lifted_world.hpp"

namespace gander::planner {

// One way to attack a task: a search and what guides it.
struct Tactic {
  enum class Search { climb, agenda, novelty, greedy, astar, lazy };

  Search search = Search::lazy;
  const HeuristicModel* model = nullptr;
  std::string
      heuristic;  // Without a model: blind, goalcount, max, add, ff or lmcut. The lazy search has its own.
  uint64_t seed = 0;
  uint64_t share = 1;    // Of the work, beside other tactics.
  uint64_t delay = 0;    // It starts once the others have done this much work for each of their shares.
  bool is_sole = false;  // It may take all memory, as there is nothing to fall back on.
  AStarOptions astar;
  std::string device = "cpu";  // For a network.

  static Tactic of(const Member& member, uint64_t seed);
  // A dive keeps only its path. It proves nothing, and ends its slice early when it stalls.
  bool is_dive() const { return search == Search::climb || search == Search::agenda; }
  bool is_admissible() const { return heuristic == "blind" || heuristic == "max" || heuristic == "lmcut"; }
};

// A tactic under way.
struct Attempt {
  std::unique_ptr<World> ground_world;
  std::unique_ptr<Heuristic> heuristic;
  std::unique_ptr<Search> search;
};

// What the attempts of one thread share: the lifted world and the ground task, each made on first use.
class Workspace {
 public:
  Workspace(const pddl::Task& task, SearchStatistics& statistics) : task_(task), statistics_(statistics) {}

  SearchStatistics& statistics() { return statistics_; }
  LiftedWorld& lifted_world(Budget& budget);

  // Empty if the tactic needs the ground task and that could not be made yet. Each call tries harder.
  std::optional<Attempt> start(const Tactic& tactic, Budget& budget);
  bool is_too_large_to_ground() const;

 private:
  const GroundTask* ground_task(bool insist, Budget& budget);
  Attempt start_agenda(const Tactic& tactic, Budget& budget);
  Attempt start_lifted(const Tactic& tactic, Budget& budget);
  Attempt start_ground(const Tactic& tactic, const GroundTask& task);

  const pddl::Task& task_;
  SearchStatistics& statistics_;
  std::optional<LiftedWorld> lifted_world_;
  std::optional<GroundTask> ground_task_;
  uint64_t grounding_work_ = Budget::kPerSecond / 10;
};

}  // namespace gander::planner
