#pragma once

#include <atomic>
#include <cstdint>

#include "base/budget.hpp"
#include "pddl/plan.hpp"

namespace gander::planner {

// A count that one thread raises while others may read it.
class Counter {
 public:
  void operator+=(uint64_t amount) { value_.store(value() + amount, std::memory_order_relaxed); }
  uint64_t value() const { return value_.load(std::memory_order_relaxed); }

 private:
  std::atomic<uint64_t> value_ = 0;
};

// Time that one thread adds up while others may read it.
class Stopwatch {
 public:
  void start() { ticks_ -= now(); }
  void stop() { ticks_ += now(); }
  double seconds() const {
    const Clock::rep ticks = ticks_;
    return std::chrono::duration<double>(Clock::duration(ticks < 0 ? ticks + now() : ticks)).count();
  }

 private:
  static Clock::rep now() { return Clock::now().time_since_epoch().count(); }

  std::atomic<Clock::rep> ticks_ = 0;  // Negative while it runs.
};

struct alignas(64) SearchStatistics {
  Stopwatch time;  // In searches, and not in preparing them.
  Counter expanded;
  Counter evaluated;  // States that a heuristic really scored.
  Counter generated;
};

enum class SearchStatus {
  paused,      // The budget ran out. Another `run` goes on from here.
  solved,      // `plan` is ready.
  unsolvable,  // No plan exists, or none below the cost bound that the search was given.
  gave_up,     // An incomplete search has nothing more to try.
};

// A search that runs in slices, so that several can take turns on one thread. It starts from the state that
// its world is in, and puts the world back there whenever `run` returns.
class Search {
 public:
  virtual ~Search() = default;
  virtual SearchStatus run(Budget& budget) = 0;
  virtual pddl::Plan plan() const = 0;
};

}  // namespace gander::planner
