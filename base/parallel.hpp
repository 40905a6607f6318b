#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "base/budget.hpp"
#include "base/function_ref.hpp"

namespace gander {

// Calls `job` with each number below `count`, on up to `threads` threads, this one among them.
// The first exception raises `on_failure`, keeps further jobs from starting, and is thrown again here.
inline void parallel_for(size_t count, size_t threads, FunctionRef<void(size_t)> job,
                         StopSignal* on_failure = nullptr) {
  std::atomic<size_t> next = 0;
  std::exception_ptr failure;
  std::once_flag failed;
  const auto work = [&] {
    try {
      for (size_t number = next++; number < count; number = next++) job(number);
    } catch (...) {
      std::call_once(failed, [&] { failure = std::current_exception(); });
      next = count;
      if (on_failure != nullptr) on_failure->requested = true;
    }
  };
  {
    std::vector<std::jthread> others;
    for (size_t thread = 1; thread < std::min(threads, count); ++thread) others.emplace_back(work);
    work();
  }
  if (failure) std::rethrow_exception(failure);
}

// The cores that this process may use, which on a cluster are fewer than the machine has.
size_t available_cores();

}  // namespace gander
