#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "planner/ground/facts.hpp"
#include "planner/heuristics/relaxation.hpp"

namespace gander::planner {

// A fact that is true at some point of every plan.
struct Landmark {
  Fact fact;
  bool is_goal = false;
  std::vector<uint32_t> needs;  // The landmarks that hold whenever this one is first achieved.
};

// Labels each proposition with what every relaxed way to it passes through (Zhu and Givan). A landmark is
// part of every relaxed plan, so the labels are bit sets over the subgoals of one such plan.
class LandmarkFinder {
 public:
  // `subgoals` are those of a relaxed plan for the state `truth`.
  LandmarkFinder(const Relaxation& relaxation, Truth truth, std::span<const Proposition> subgoals);

  // Returns false if the budget ran out first. Another call goes on from there.
  bool run(Budget& budget);

  std::vector<Landmark> landmarks() const;

 private:
  std::span<uint64_t> label(Proposition proposition) { return {&labels_[proposition * words_], words_}; }
  bool passes_through(Proposition proposition, uint32_t candidate) const;
  void propagate(Operator op);
  std::vector<Proposition> needs_of(Proposition landmark) const;

  const Relaxation& relaxation_;
  std::vector<Proposition> candidates_;
  size_t words_ = 0;
  std::vector<uint32_t> missing_;  // By operator: the preconditions that are not reached.

  // By proposition.
  std::vector<uint32_t> candidate_of_;
  std::vector<uint64_t> labels_;
  std::vector<bool> is_initial_;
  std::vector<bool> is_reached_;
  std::vector<bool> is_queued_;

  std::deque<Proposition> queue_;
  std::vector<uint64_t> scratch_;
};

// Counts the landmarks that a path has still to achieve, or to achieve again (Richter and Westphal).
class LandmarkCount {
 public:
  explicit LandmarkCount(std::vector<Landmark> landmarks);

  // Paths are numbered from 0 in the order of these calls. Path 0 is empty, and its `parent` is not read.
  // Every other one extends `parent` by a step to the state `truth`.
  uint32_t add_path(uint32_t parent, Truth truth, Budget& budget);

 private:
  std::vector<Landmark> landmarks_;
  size_t words_;
  std::vector<uint64_t> achieved_;  // A bit set for each path.
  std::vector<uint8_t> is_wanted_;
};

}  // namespace gander::planner
