#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "base/budget.hpp"
#include "learning/csp/problem/check.hpp"
#include "learning/csp/problem/problem.hpp"

// What a search method and the solver know of each other.
namespace gander::csp {

// The best assignment so far. Its score always comes from `score_of`, never from the method that found it.
class Incumbent {
 public:
  using Listener = std::function<void(const Assignment&, const Score&)>;

  // An assignment that keeps the hard constraints and costs at most `enough` ends the search.
  explicit Incumbent(const Problem& problem, int64_t enough = 0, Listener on_improvement = {});

  // Keeps the assignment if it is the first or the best, and returns its score. This reads the whole problem,
  // so offer only what is probably an improvement.
  Score offer(std::span<const Choice> assignment);

  bool has_assignment() const { return has_assignment_; }
  const Assignment& assignment() const { return assignment_; }
  const Score& score() const { return score_; }
  bool is_enough() const { return has_assignment_ && is_enough(score_.hard_violated, score_.cost); }
  bool is_enough(size_t hard_violated, int64_t cost) const {
    return is_refuted_ ? hard_violated == 1 : hard_violated == 0 && cost <= enough_;
  }

  // A method has shown that the hard constraints cannot all hold, so breaking only one is enough.
  void note_refutation() { is_refuted_ = true; }
  bool is_refuted() const { return is_refuted_; }

 private:
  const Problem* problem_;
  int64_t enough_;
  Listener on_improvement_;
  bool has_assignment_ = false;
  bool is_refuted_ = false;
  Assignment assignment_;
  Score score_;
};

struct SearchLimits {
  uint64_t steps = 0;  // Of each run. Zero means no limit.
  uint64_t runs = 1;   // Independent runs, of which the best counts.
  uint64_t seed = 0;
  const StopSignal* stop = nullptr;
  // If several searches make one job with no limit on steps or time, the work that is left to each of its
  // runs.
  Budget* shared_work = nullptr;

  bool is_stopped() const { return stop != nullptr && stop->raised(); }
};

// The measure of its size: the values of the variables of each constraint, summed.
uint64_t values_in_scopes(const Problem& problem);

// The work of a classical run that has no limit. One that seeks an optimum nearly always spends all of it, so
// it gets less than one that ends at the first solution.
uint64_t default_work(const Problem& problem, bool seeks_optimum);

// Searches until the limits end it or the incumbent is enough. Returns the steps that it took in all runs.
using Method = std::function<uint64_t(const Problem&, const SearchLimits&, Incumbent&)>;

}  // namespace gander::csp
