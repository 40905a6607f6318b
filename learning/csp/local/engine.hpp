#pragma once

#include <algorithm>
#include <cstdint>

#include "base/budget.hpp"
#include "learning/csp/problem/search.hpp"

// What the classical searches have in common.
namespace gander::csp {

// One spell of an engine's search.
class Turn {
 public:
  // A turn that `fills_time` measures its progress by the clock too, up to the deadline of `stop`.
  Turn(uint64_t work, uint64_t steps, const StopSignal& stop, bool fills_time = false)
      : budget_(work, &stop), work_(work), step_limit_(steps), stop_(stop), fills_time_(fills_time) {}

  bool is_over() { return steps_ >= step_limit_ || budget_.exhausted(); }
  void spend(uint64_t work) { budget_.spend(work); }
  void step() { ++steps_; }
  uint64_t spent() const { return budget_.spent(); }
  uint64_t steps() const { return steps_; }

  // From 0 to 1, which it reaches with the last step.
  double progress() const {
    const double counted = std::max(static_cast<double>(spent()) / static_cast<double>(work_),
                                    static_cast<double>(steps_ + 1) / static_cast<double>(step_limit_));
    if (!fills_time_) return counted;
    const std::chrono::duration<double> length = stop_.deadline - start_;
    return std::max(counted, seconds_since(start_) / length.count());
  }

 private:
  Budget budget_;
  uint64_t work_;
  uint64_t step_limit_;
  uint64_t steps_ = 0;
  const StopSignal& stop_;
  bool fills_time_;
  Clock::time_point start_ = Clock::now();
};

// A search that can pause and go on.
class Engine {
 public:
  virtual ~Engine() = default;

  // Offers what it finds to the incumbent. Returns false if it has nothing more to give.
  virtual bool search(Turn& turn, Incumbent& incumbent) = 0;
};

}  // namespace gander::csp
