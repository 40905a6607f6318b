#include "base/parallel.hpp"

#include <sched.h>

namespace gander {

size_t available_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof(cores), &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace gander
