#pragma once

#include <optional>
#include <span>
#include <vector>

#include "planner/model/model.hpp"
#include "planner/training/lesson.hpp"

namespace gander::planner {

// How one member did on one task, by itself.
struct Trial {
  std::optional<Cost> cost;
  uint64_t work = 0;
  size_t stalls = 0;
  pddl::Plan first_stall;
};

Trial run_trial(const Member& member, const pddl::Task& task, uint64_t work, uint64_t seed,
                const StopSignal& stop);

// Tasks to choose by, in stages of growing size: training tasks, then tasks made of several of them side by
// side. Large tasks expose faults that are rare in small ones, as each occurrence has to be overcome.
struct Examination {
  std::vector<std::vector<Lesson>> stages;

  Examination(std::span<const Lesson> lessons, bool with_larger_tasks, uint64_t seed);
};

struct Standing {
  Member member;
  std::vector<Trial> trials;  // For the tasks of the stages that it reached, in order.
  double merit = 0;
};

// Tries all candidates on the first stage, and ever fewer on the next ones. Returns a few that are unlike
// each other, the best first, or none if it was stopped.
std::vector<Standing> select_members(std::vector<Member> candidates, const Examination& examination,
                                     uint64_t seed, size_t threads, const StopSignal& stop);

}  // namespace gander::planner
