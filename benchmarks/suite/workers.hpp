#pragma once

#include <sys/types.h>

#include <cstddef>
#include <vector>

#include "base/descriptor.hpp"
#include "base/function_ref.hpp"

namespace gander::benchmarks {

// Forked copies of this process, which must have one thread. Each has its own session, and gets SIGTERM
// when this process ends in any way. So a worker outlives even SIGKILL just long enough to clear up.
class Workers {
 public:
  Workers();
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers();  // Stops those that still run.

  void start(FunctionRef<void()> work);
  size_t size() const { return running_.size(); }

  // Returns when a worker ends or the time is over. Throws what the worker threw.
  void wait(int milliseconds);

 private:
  struct Worker {
    pid_t id = 0;
    Descriptor messages;
  };

  std::vector<Worker> running_;
};

}  // namespace gander::benchmarks
