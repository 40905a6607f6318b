#include "learning/gnn/kernels/kernels.hpp"

namespace gander::learning::kernels {

const Table& widest([[maybe_unused]] size_t max_lanes) {
#ifdef __x86_64__
  if (max_lanes >= 16 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq"))
    return table_for<16>();
  if (max_lanes >= 8 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
    return table_for<8>();
#endif
  return table_for<4>();
}

}  // namespace gander::learning::kernels
