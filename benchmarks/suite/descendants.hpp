#pragma once

#include <sys/types.h>

#include <cstdint>
#include <map>
#include <vector>

namespace gander::benchmarks {

// Follows the processes below this one through /proc. This one must be a subreaper, so that none can leave.
class Descendants {
 public:
  std::vector<pid_t> list();

  // The sum of their resident memory.
  int64_t memory_kb();

  // The same, but shared pages count once. It walks their page tables, which takes far longer.
  int64_t unshared_memory_kb();

 private:
  bool is_descendant(pid_t process);

  std::map<pid_t, bool> known_;  // Spares reading about every process of the machine on every look.
};

}  // namespace gander::benchmarks
