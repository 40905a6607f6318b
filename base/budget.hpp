#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <limits>

namespace gander {

using Clock = std::chrono::steady_clock;

inline double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

// When a whole job has to end: at a deadline, or when another thread says so.
struct StopSignal {
  Clock::time_point deadline = Clock::time_point::max();
  std::atomic<bool> requested = false;
  const StopSignal* parent = nullptr;

  void stop_after(double seconds, Clock::time_point start = Clock::now()) {
    const std::chrono::duration<double> wait(std::min(seconds, 1e9));
    deadline = start + std::chrono::duration_cast<Clock::duration>(wait);
  }
  bool raised() const {
    return requested.load(std::memory_order_relaxed) || Clock::now() >= deadline ||
           (parent != nullptr && parent->raised());
  }
};

// How much one step of a job may do. Work is counted, not timed, so that runs repeat exactly.
// A unit is meant to take roughly ten nanoseconds.
class Budget {
 public:
  static constexpr uint64_t kUnlimited = std::numeric_limits<uint64_t>::max() / 4;
  static constexpr uint64_t kPerSecond = 100'000'000;

  explicit Budget(uint64_t work = kUnlimited, const StopSignal* stop = nullptr) : limit_(work), stop_(stop) {}

  void spend(uint64_t work) { spent_ += work; }
  uint64_t spent() const { return spent_; }
  uint64_t left() const { return spent_ < limit_ ? limit_ - spent_ : 0; }

  bool exhausted() {
    if (spent_ >= next_poll_) {
      next_poll_ = spent_ + kPerSecond / 5000;
      stopped_ = stopped_ || is_stopped();
    }
    return stopped_ || spent_ >= limit_;
  }

  bool is_stopped() const { return stop_ != nullptr && stop_->raised(); }

  // Runs `step` on a budget of at most `work` and charges what it spends to this one.
  template <class Step>
  auto lend(uint64_t work, const Step& step) {
    return overdraw(std::min(work, left()), step);
  }

  // The same for a step that cannot be resumed: it gets all of `work`, even if less is left.
  template <class Step>
  auto overdraw(uint64_t work, const Step& step) {
    Budget part(work, stop_);
    auto result = step(part);
    spend(part.spent());
    next_poll_ = 0;
    return result;
  }

 private:
  uint64_t limit_;
  const StopSignal* stop_;
  uint64_t spent_ = 0;
  uint64_t next_poll_ = 0;
  bool stopped_ = false;
};

}  // namespace gander
