#include "planner/solver/tactics.hpp"

#include "base/error.hpp"

namespace gander::planner {

std::vector<Tactic> classical_tactics(uint64_t seed) {
  return {{.search = Tactic::Search::lazy, .seed = seed, .share = 12},
          {.search = Tactic::Search::climb, .heuristic = "goalcount", .seed = seed, .share = 2},
          {.search = Tactic::Search::agenda, .seed = seed, .share = 3, .delay = Budget::kPerSecond / 25},
          {.search = Tactic::Search::novelty, .heuristic = "goalcount", .share = 1}};
}

std::vector<Tactic> learned_tactics(const Model& model, uint64_t seed) {
  std::vector<Tactic> tactics;
  for (const Member& member : model.members) {
    tactics.push_back(Tactic::of(member, seed));
    tactics.back().share = tactics.size() == 1 ? 26 : 5;
  }
  for (const Tactic& tactic : classical_tactics(seed)) tactics.push_back(tactic);
  return tactics;
}

std::vector<Tactic> chosen_tactics(const Model* model, const std::string& search,
                                   const std::string& heuristic, uint64_t seed) {
  if (model != nullptr && !heuristic.empty()) {
    throw Error(ExitCode::bad_usage, "a model is a heuristic too: give --model or --heuristic, not both");
  }
  if (search == "auto" && heuristic.empty()) {
    return model != nullptr ? learned_tactics(*model, seed) : classical_tactics(seed);
  }
  Tactic tactic{.search = Tactic::Search::novelty, .heuristic = heuristic, .seed = seed, .is_sole = true};
  if (search == "gbfs") {
    tactic.search = Tactic::Search::greedy;
  } else if (search == "astar") {
    tactic.search = Tactic::Search::astar;
  } else if (search != "auto") {
    throw Error(ExitCode::bad_usage, "unknown search " + search + ": choose auto, gbfs or astar");
  }
  if (model != nullptr) {
    if (search == "astar") {
      throw Error(ExitCode::bad_usage,
                  "A* with a learned heuristic would not be optimal: leave out --model or --search");
    }
    tactic.model = &model->members[0].heuristic;
  } else if (heuristic.empty()) {
    tactic.heuristic = search == "astar" ? "lmcut" : "ff";
  }
  return {tactic};
}

}  // namespace gander::planner
